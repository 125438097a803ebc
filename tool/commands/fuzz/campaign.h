// A fuzz campaign: engines at work on puzzles, with everything kept in one folder.
//
// Each file here uses only those before it: engines, worker, pool, coverage, record, advice,
// record_json, chart, page, folder, findings, pending, leftovers, extra_checks, workers, campaign,
// merge, summary and command.
#pragma once

#include "tool/commands/fuzz/record.h"
#include "tool/findings/triage.h"
#include "tool/runner/whole_check.h"

struct campaign {
    const char *folder; // NULL until it is opened, if a new one is to be made
    struct record record;
    struct results results;

    // What this call is to do.
    const struct choice *choice; // which also says which puzzles
    const struct engine *engine; // or NULL for both
    double seconds;
    int jobs;
    uint64_t seed;
    bool no_corpus, keep_going;
    void (*on_finding)(struct campaign *campaign, const struct saved_finding *finding, bool is_new);

    // How far it has come.
    struct random random;
    double ends_at;
    uint64_t executions;
    json_t *asked, *asked_before; // by this call, and by all before it
    bool have_rules_changed;      // of a file of rules, since the last call
    bool has_met_finding;
    GPtrArray *turns; // the parts of each puzzle's solvers, in order
    guint turns_begun;
    GPtrArray *unfinished[PUZZLE_COUNT]; // the steps that this call left undone, or NULL
    bool has_unexamined;                 // failures were left in work/ for the next call
};

struct campaign campaign_new(const char *folder);
// Locks the folder, and reads the campaign that it holds, if any.
void campaign_open(struct campaign *campaign);
// For a call that ends before it can open the folder, which may be NULL or hold no campaign.
last_step mark_as_failed;
void campaign_save(struct campaign *campaign);                       // report.json
void campaign_publish(struct campaign *campaign, const char *state); // that and report.html
// Adds to what this call and the record have asked. Takes the counts. A board may come again in
// another call, so the record has the count of boards of the call that had most.
void campaign_count(struct campaign *campaign, json_t *asked, bool are_same_boards);

static inline bool should_end(const struct campaign *campaign) {
    return campaign->has_met_finding && !campaign->keep_going;
}

static inline bool is_over(const struct campaign *campaign) {
    return should_end(campaign) || stop_requested();
}

// Tries the puzzle's stored findings against this call's solvers, and records which still fail.
void retry_findings(struct campaign *campaign, const struct selection *selection);
// Puts it down to a known finding, or else shrinks and saves it as a new one of this run's.
void add_finding(struct campaign *campaign, struct triage *triage, struct run *run,
                 struct finding *finding);
// The same for the first failure of each kind in a driver's run, which may be NULL.
void save_failures(struct campaign *campaign, const struct driver_run *check, struct run *run);

// The boards that a worker has flagged: those that the harness saved, and the engine's own crash
// files. A file goes only once it has been looked into.
struct pending_failures {
    struct campaign *campaign;
    struct worker *worker;
    struct run *run;
    struct pool *pool;      // NULL for the worker of an earlier call
    GHashTable *failed;     // the worker's boards that are saved already
    struct finding *hang;   // that the watchdog saw, or NULL
    bool is_one_of_several; // solvers that shared a process, which may have failed instead
};

// What is certain is a finding even if it passes later. A slow board may only be building tables.
enum suspicion { CERTAIN, SUSPECT, SLOW };
void save_current_board(const struct pending_failures *pending, enum suspicion suspicion);
void examine_pending(struct pending_failures *pending);
// The same once the worker has ended, and then the engine's files too.
void examine_all(struct pending_failures *pending);
// Those of the engine's files whose paths start so.
void examine_engine_files(struct pending_failures *pending, const char *start, bool are_crashes);
bool has_crash_files(const struct worker *worker);
// What a campaign that was killed or stopped has left in work/.
void examine_leftovers(struct campaign *campaign);

// See extra_checks.c. `seconds` is the time that the part has for its puzzle.
struct extra_checks {
    struct campaign *campaign;
    const struct selection *part;
    const struct pool *pool;
    struct run *run;
    double seconds, due_at;
    int started, finished; // steps
    struct driver_run *running;
    GPtrArray *boards;
    size_t large_boards; // that were checked
};

struct extra_checks extra_checks_new(struct campaign *campaign, const struct selection *part,
                                     const struct pool *pool, struct run *run, double seconds);
void tend_extra_checks(struct extra_checks *checks); // does not wait
void finish_extra_checks(struct extra_checks *checks);
void list_unfinished_checks(const struct extra_checks *checks, GPtrArray *names);
void extra_checks_free(struct extra_checks *checks);

// A set of workers, watched until their time is up. Each is launched like the model, and takes one
// of `engine_count` engines in turn, from the model's on.
void run_workers(struct extra_checks *extra, struct pool *pool, struct launch model,
                 int engine_count, double seconds);

// Opens the folder too, once it knows that the engines are there.
void campaign_run(struct campaign *campaign);
// Fills an open campaign, which must be new, with the sum of others.
void campaign_merge(struct campaign *campaign, char *const *sources, size_t count);

const char *summarise_campaign(const struct campaign *campaign);
void add_campaign_cases(struct results *results, const struct campaign *campaign);
