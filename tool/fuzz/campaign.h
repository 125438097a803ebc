// A fuzz campaign: engines at work on puzzles, with everything kept in one folder.
#pragma once

#include "tool/base/clock.h"
#include "tool/fuzz/pool.h"
#include "tool/fuzz/record.h"

struct campaign_plan {
    const struct puzzle *puzzle; // or NULL for each
    const struct engine *engine; // or NULL for both
    const char *mutant;          // or ""
    double seconds;
    int jobs;
    uint64_t seed;
    bool no_corpus, keep_going;
};

struct campaign_status {
    const struct puzzle *puzzle;
    const char *engines;
    double executions_a_second, seconds_left;
    size_t boards;
    int longest;
};

struct campaign {
    const char *folder;
    int lock;
    struct record record;
    struct campaign_plan plan;
    struct random random;
    uint64_t executions; // in this call
    bool has_met_finding;
    bool has_unexamined; // flagged inputs were left in work/ for the next call
    int stalls;
    struct trouble trouble;

    void *observer;
    void (*on_status)(void *observer, const struct campaign_status *status);
    void (*on_finding)(void *observer, const struct finding *finding); // once in each call
};

// Locks the folder, and reads the campaign that it holds, if any.
bool campaign_open(struct campaign *campaign, const char *folder);
void campaign_close(struct campaign *campaign);

// Opens the folder too, once it knows that the engines are there. False on trouble.
bool campaign_run(struct campaign *campaign, const char *folder);

// Fills an open campaign, which must be new, with the sum of others.
bool campaign_merge(struct campaign *campaign, char *const *sources, size_t count);

// Writes report.json and report.html.
bool campaign_publish(struct campaign *campaign, const char *state);

static inline bool campaign_should_end(const struct campaign *campaign) {
    return campaign->trouble.code != EXIT_CLEAN ||
           (campaign->has_met_finding && !campaign->plan.keep_going);
}

// The same, or a request to stop, after which what was flagged is still looked into.
static inline bool campaign_is_over(const struct campaign *campaign) {
    return campaign_should_end(campaign) || stop_requested();
}

// The parts of campaign_run().

// Runs `plan.jobs` workers on the pool's puzzle, each on one of these engines in turn.
void run_stage(struct campaign *campaign, struct pool *pool, const struct engine *first_engine,
               int engine_count, double seconds, double seconds_after);

// Looks into each input that the worker has flagged, and files what it finds. `failed` holds the
// worker's boards that are filed already. Returns whether a board explains why the worker would
// have ended. `pool` is NULL for the worker of an earlier call.
bool examine_worker(struct campaign *campaign, struct worker *worker, size_t run, struct pool *pool,
                    struct hashes *failed);

void print_page(FILE *out, const struct record *record, const char *campaign);
