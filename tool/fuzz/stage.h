// A stage of a campaign: a set of workers on one puzzle, watched until their time is up.
#pragma once

#include "tool/fuzz/findings.h"
#include "tool/fuzz/pool.h"

struct stage_status {
    const struct puzzle *puzzle;
    const char *engines;
    double executions_a_second, seconds_left;
    size_t boards;
    int longest;
};

struct stage_plan {
    const struct subject *subject;
    const struct engine *first_engine; // each worker takes one of `engine_count` in turn
    int engine_count, jobs;
    double seconds;
    double seconds_after; // that the campaign has left when this stage ends
    struct random *random;
    void (*on_status)(void *observer,
                      const struct stage_status *status); // with the filer's observer
};

// Returns the number of executions.
uint64_t run_stage(struct filer *filer, struct pool *pool, const struct stage_plan *plan);
