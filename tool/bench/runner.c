#include "tool/bench/runner.h"

#include "tool/checking/solvers.h"

bool runner_open(struct runner *runner, const char *solver, struct trouble *trouble) {
    runner->workspaces = allocate((size_t)runner->threads, sizeof(ts_workspace *));
    for (int i = 0; i < runner->threads; i++) {
        runner->workspaces[i] = open_workspace(solver, trouble);
        if (!runner->workspaces[i])
            return false;
    }
    return true;
}

void runner_close(struct runner *runner) {
    for (int i = 0; runner->workspaces && i < runner->threads; i++)
        ts_workspace_free(runner->workspaces[i]);
    free(runner->workspaces);
}

static void run_once(const struct runner *runner, ts_workspace *workspace, size_t first, size_t end,
                     ts_result *results) {
    const struct puzzle *puzzle = runner->puzzle;
    const ts_board *const *boards = runner->boards;
    char ref_play[PLAY_MAX + 1];
    const char *play;
    switch (runner->way) {
    case BY_REF:
        for (size_t i = first; i < end; i++)
            results[i].moves = puzzle->ref->solve(boards[i], UNLIMITED, REF_SKIP_REPEATS, ref_play);
        break;
    case BY_LITERAL:
        for (size_t i = first; i < end; i++)
            results[i].moves =
                puzzle->ref->solve(boards[i], puzzle->literal_moves, REF_LITERAL, ref_play);
        break;
    case BY_TEXTBOOK:
        for (size_t i = first; i < end; i++)
            results[i].moves = puzzle->textbook(boards[i]);
        break;
    case ONE_BY_ONE:
        for (size_t i = first; i < end; i++)
            results[i] = ts_solve(workspace, boards[i], TS_NO_LIMIT, NULL);
        break;
    case WITH_PLAY:
        for (size_t i = first; i < end; i++)
            results[i] = ts_solve(workspace, boards[i], TS_NO_LIMIT, &play);
        break;
    case IN_BATCH:
        ts_solve_batch(workspace, boards + first, end - first, TS_NO_LIMIT, results + first);
    }
}

void runner_run(const struct runner *runner, size_t count, size_t passes, ts_result *results) {
    size_t threads = (size_t)runner->threads;
#pragma omp parallel for num_threads(runner->threads) if (threads > 1)
    for (size_t i = 0; i < threads; i++)
        for (size_t pass = 0; pass < passes; pass++)
            run_once(runner, runner->workspaces ? runner->workspaces[i] : NULL, count * i / threads,
                     count * (i + 1) / threads, results);
}
