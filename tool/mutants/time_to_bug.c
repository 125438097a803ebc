#include "tool/mutants/time_to_bug.h"

#include "tool/base/clock.h"
#include "tool/checking/solvers.h"
#include "tool/fuzz/pool.h"

#include <math.h>

static bool await_disagreement(struct worker *worker, const char *folder, double most_seconds,
                               struct hunt *hunt, struct trouble *trouble) {
    uint64_t earlier = 0; // executions before a restart
    for (double start = now();
         now() - start <
             most_seconds + (earlier + worker->tally.executions ? 0 : START_ALLOWANCE) &&
         !stop_requested();) {
        bool has_ended = process_has_ended(&worker->process, 0.01);
        worker_refresh(worker);
        if (worker->tally.first_disagreement) {
            *hunt =
                (struct hunt){now() - start, (double)(earlier + worker->tally.first_disagreement)};
            return true;
        }
        if (!has_ended)
            continue;
        struct ending ending = process_wait(&worker->process);
        if (!worker_stalled(worker, ending))
            return worker_died(worker, ending, trouble);
        earlier += worker->tally.executions;
        worker_close(worker);
        if (!worker_start(worker, folder, "hunt", trouble))
            return false;
    }
    return earlier + worker->tally.executions > 0 || stop_requested() ||
           worker_died(worker, (struct ending){END_STOPPED, 0}, trouble);
}

bool hunt_with_engine(const struct launch *launch, double most_seconds, struct hunt *hunt,
                      struct trouble *trouble) {
    *hunt = (struct hunt){INFINITY, INFINITY};
    struct path folder;
    if (!engine_is_ready(launch->engine, launch->puzzle, trouble) ||
        !make_temporary_folder(&folder, trouble))
        return false;
    struct pool pool = {.boards.puzzle = launch->puzzle};
    struct worker worker = {.launch = *launch};
    bool ok = pool_lay_out(&pool, folder.text, trouble) &&
              worker_start(&worker, folder.text, "hunt", trouble) &&
              await_disagreement(&worker, folder.text, most_seconds, hunt, trouble);
    worker_close(&worker);
    remove_tree(folder.text);
    return ok;
}

bool hunt_uniformly(const struct launch *launch, double most_seconds, struct hunt *hunt,
                    uint64_t *boards_tried, struct trouble *trouble) {
    const struct puzzle *puzzle = launch->puzzle;
    struct checker checker;
    if (!open_checker(&checker, puzzle, mutant_named(puzzle, launch->mutant), trouble))
        return false;
    *hunt = (struct hunt){INFINITY, INFINITY};
    struct random random = random_seeded(launch->seed);
    double start = now();
    for (*boards_tried = 0; *boards_tried < UNIFORM_BOARDS_MAX && isinf(hunt->seconds) &&
                            now() - start < most_seconds && !stop_requested();) {
        ts_board board;
        int answer;
        struct verdict verdict;
        puzzle->uniform(&random, &board);
        ++*boards_tried;
        if (check(&checker, &board, 1, &answer, &verdict) == 0)
            *hunt = (struct hunt){now() - start, (double)*boards_tried};
    }
    checker_close(&checker);
    return true;
}
