// A fuzz campaign: engines at work on puzzles, with everything kept in one folder.
//
// Each file here uses only those before it: engines, worker, pool, record, page, folder, findings,
// spool, stage and final_check, then campaign, merge, summary and command.
#pragma once

#include "tool/fuzz/stage.h"

struct campaign_plan {
    const struct subject *subject; // which also says which puzzles
    const struct engine *engine;   // or NULL for both
    double seconds;
    int jobs;
    uint64_t seed;
    bool no_corpus;
    void (*on_status)(void *observer, const struct stage_status *status);
};

// Opens the folder too, once it knows that the engines are there. Returns the number of executions.
uint64_t campaign_run(struct filer *filer, const struct campaign_plan *plan);
// Fills an open campaign, which must be new, with the sum of others.
bool campaign_merge(struct campaign *campaign, char *const *sources, size_t count);
