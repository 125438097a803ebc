// What a campaign has done so far, over all its calls: the contents of report.json.
#pragma once

#include "tool/commands/fuzz/engines.h"
#include "tool/runner/asked.h"

enum { CAMPAIGN_FORMAT = 1 };

struct sample {
    double seconds;
    uint64_t executions;
    uint64_t boards;
    int longest;
};

// Who checked what. The texts are interned, so they compare as pointers and are never freed.
struct origin {
    const struct puzzle *puzzle;
    const struct engine *engine;
    const char *mutant; // if that was the one solver, or NULL
    const char *chosen; // otherwise the names of the chosen solvers, or NULL for every kernel
};

// All the work of one engine on one puzzle, with one choice of solvers.
struct run {
    struct origin origin;
    uint64_t executions;
    double seconds;          // summed over its workers
    double last_new_feature; // by those seconds; below 0 if that was not recorded
    uint64_t findings;       // that it was the first to meet
    uint64_t duplicates;     // failures that were put down to a known finding
    uint64_t over_budget;    // boards that were dropped: see fuzz/boards/budget.h
    uint64_t boards;         // in the pool when it last ran
    uint64_t answers[ANSWER_BINS];
    GArray *timeline; // of struct sample
    bool has_budgets; // it was stored with that count, which earlier releases lack
    bool has_run;     // in this call
};

// What the report says of a finding, whose board and description are in its files.
struct saved_finding {
    struct origin origin;
    const char *name; // of its files
    const char *signature, *kind;
    const char *solver; // that failed, or NULL if that was not recorded
    const char *flags;  // for `replay`
    bool is_shrunk, still_fails;
    uint64_t duplicates;

    const char *signature_now; // how it fails in this call, which may be another way
    bool is_met, is_retried;   // in this call
};

struct record {
    const struct puzzle *const *puzzles; // that it may be of: see puzzles_beside()
    const char *state; // "running", "finished", "stopped" or "failed"; NULL in a new campaign
    GPtrArray *runs, *findings;
    GPtrArray *seeds;   // one for each call
    GPtrArray *solvers; // that were checked, as PUZZLE/NAME
    GPtrArray *skipped; // kernels that the CPU could not run, likewise
    uint64_t slow_calls;
    json_t *asked;      // see count_asked()
    json_t *sources;    // see describe_sources()
    json_t *rules;      // of a file of rules: `puzzle`, `path` and `build`, a hash; otherwise empty
    json_t *context;    // of the latest call: see describe_machine()
    json_t *coverage;   // by puzzle: see measure_coverage()
    json_t *last_check; // by puzzle: the boards `kept`, and how many of them it `checked`
};

struct record record_new(void);
struct record *record_load(const char *campaign, const struct puzzle *const *of_puzzles);
void record_save(const struct record *record, const char *campaign);

static inline struct run *run_at(const struct record *record, size_t index) {
    return record->runs->pdata[index];
}

static inline struct saved_finding *finding_at(const struct record *record, size_t index) {
    return record->findings->pdata[index];
}

struct origin origin_of(const struct selection *selection, const struct engine *engine);
const char *origin_solvers(struct origin origin); // for a person, or "" for every kernel
struct run *run_new(struct origin origin);
// That run, which is added if it is new.
struct run *record_run(struct record *record, struct origin origin);
void record_add_sources(struct record *record, json_t *sources); // those that it lacks
uint64_t record_executions(const struct record *record);
// Those that are not known to be fixed, of one run or of all.
size_t open_findings(const struct record *record, const struct run *run);

int longest_answer(const struct run *run);
uint64_t run_rate(const struct run *run); // executions a second on one core
void run_take_sample(struct run *run, bool is_last);

// The path of a finding's files, without their suffixes.
const char *finding_stem(const char *campaign, const struct saved_finding *finding);
