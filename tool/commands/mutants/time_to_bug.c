#include "tool/commands/mutants/time_to_bug.h"

#include <math.h>

static bool await_disagreement(struct worker *worker, double most_seconds, struct time_to_bug *time,
                               GError **error) {
    const struct counters *counters = worker->counters;
    double start = now();
    while (now() - start < most_seconds + (counters->executions ? 0 : START_ALLOWANCE) &&
           !stop_requested()) {
        bool has_ended = process_has_ended(&worker->process, 0.01);
        if (counters->first_disagreement) {
            *time = (struct time_to_bug){now() - start, (double)counters->first_disagreement, 0};
            return true;
        }
        if (has_ended)
            return worker_died(worker, process_wait(&worker->process), error);
    }
    return counters->executions > 0 || stop_requested() ||
           worker_died(worker, (struct ending){.end = END_STOPPED}, error);
}

static bool time_engine(const struct launch *launch, double most_seconds, struct time_to_bug *time,
                        GError **error) {
    g_autofree char *folder = engine_is_ready(launch, error) ? make_temporary_folder(error) : NULL;
    if (!folder)
        return false;
    struct pool pool = pool_new(launch->puzzle);
    struct worker worker = {.launch = *launch};
    bool ok = pool_lay_out(&pool, folder, error) && worker_start(&worker, folder, "trial", error) &&
              await_disagreement(&worker, most_seconds, time, error);
    worker_close(&worker);
    pool_free(&pool);
    remove_tree(folder);
    return ok;
}

static bool time_uniform_boards(const struct launch *launch, double most_seconds,
                                struct time_to_bug *time, GError **error) {
    char cause[160];
    struct checker *checker = checker_new(launch->puzzle, selection_mutant(launch->selection),
                                          SWEEP_BUDGET, NULL, cause, sizeof cause);
    if (!checker)
        return broken(error, "%s", cause);
    LOCAL_BOARD(board, launch->puzzle->rules);
    struct random random = random_seeded(launch->seed);
    double start = now();
    while (time->boards_tried < UNIFORM_BOARDS_MAX && isinf(time->seconds) &&
           now() - start < most_seconds && !stop_requested()) {
        launch->puzzle->uniform(&random, board);
        time->boards_tried++;
        if (check(checker, board).failure != NO_FAILURE)
            *time =
                (struct time_to_bug){now() - start, (double)time->boards_tried, time->boards_tried};
    }
    checker_free(checker);
    return true;
}

bool measure_time_to_bug(const struct launch *launch, double most_seconds, struct time_to_bug *time,
                         GError **error) {
    *time = (struct time_to_bug){INFINITY, INFINITY, 0};
    return (launch->engine ? time_engine : time_uniform_boards)(launch, most_seconds, time, error);
}
