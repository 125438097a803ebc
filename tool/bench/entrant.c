#include "tool/bench/entrant.h"

#include <glib.h>

bool entrant_open(struct entrant *entrant, const struct solver *solver) {
    entrant->solvers = g_new0(struct solver, (size_t)entrant->threads);
    for (int i = 0; i < entrant->threads; i++) {
        entrant->solvers[i] = *solver;
        if (!solver_open(&entrant->solvers[i]))
            return false;
    }
    if (solver->kind == OUTSIDE_SOLVER)
        entrant->exported = g_new(void *, entrant->count);
    for (size_t i = 0; entrant->exported && i < entrant->count; i++)
        entrant->exported[i] = solver->puzzle->outside->export_board(entrant->boards[i]);
    return true;
}

// Each call is preceded by one store, the same for every solver, which says where a crash or a hang
// is.
static void run_outside(const struct entrant *entrant, size_t first, size_t end, ts_result *results,
                        volatile long *in_hand) {
    const struct solver *solver = entrant->solvers;
    char play[OUTSIDE_PLAY_BYTES];
    for (size_t i = first; i < end; i++) {
        *in_hand = (long)i;
        results[i].moves = entrant->way == WITH_PLAY
                               ? solver->outside_play(entrant->exported[i], NO_LIMIT, play)
                               : solver->outside_fewest(entrant->exported[i]);
    }
}

static void run_once(const struct entrant *entrant, ts_workspace *workspace, size_t first,
                     size_t end, ts_result *results, volatile long *in_hand) {
    const ts_board *const *boards = entrant->boards;
    int limit = public_limit(entrant->limit);
    const char *play;
    const char **wanted = entrant->way == WITH_PLAY ? &play : NULL;
    if (entrant->exported) {
        run_outside(entrant, first, end, results, in_hand);
    } else if (entrant->way == IN_BATCH) {
        for (size_t i = first; i < end; i += BATCH_MAX) {
            *in_hand = (long)i;
            ts_solve_batch(workspace, boards + i, MIN(BATCH_MAX, end - i), limit, results + i);
        }
    } else {
        for (size_t i = first; i < end; i++) {
            *in_hand = (long)i;
            results[i] = ts_solve(workspace, boards[i], limit, wanted);
        }
    }
}

void entrant_run(const struct entrant *entrant, size_t first, size_t count, size_t passes,
                 ts_result *results, struct arena *arena) {
    size_t threads = (size_t)entrant->threads;
#pragma omp parallel for num_threads(entrant->threads) if (threads > 1)
    for (size_t i = 0; i < threads; i++)
        for (size_t pass = 0; pass < passes; pass++)
            run_once(entrant, entrant->solvers[i].workspace, first + count * i / threads,
                     first + count * (i + 1) / threads, results, &arena->timed_board);
}
