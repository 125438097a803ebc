// What a campaign has done so far, over all its calls: the contents of report.json.
#pragma once

#include "fuzz/answer.h"
#include "fuzz/check.h"
#include "tool/fuzz/engines.h"

enum { CAMPAIGN_FORMAT = 1, NAME_MAX_BYTES = SIGNATURE_MAX + 16 };

struct sample {
    double seconds;
    uint64_t executions;
    size_t boards;
    int longest;
};

// All the work of one engine on one puzzle, with one planted bug or none.
struct run {
    const struct puzzle *puzzle;
    const struct engine *engine;
    char mutant[NAME_MAX_BYTES];
    uint64_t executions;
    double seconds;      // summed over its workers
    uint64_t findings;   // that it was the first to meet
    uint64_t duplicates; // failures that were put down to a known finding
    size_t boards;       // in the pool when it last ran
    uint64_t answers[ANSWER_BINS];
    struct {
        struct sample *items;
        size_t count;
    } timeline;
};

// A kind of finding beside those of struct symptom.
#define UNREPEATABLE "unrepeatable"

struct finding {
    const struct puzzle *puzzle;
    const struct engine *engine;
    char mutant[NAME_MAX_BYTES];
    char name[NAME_MAX_BYTES]; // of its files
    char signature[SIGNATURE_MAX];
    char kind[16];
    bool is_shrunk;
    uint64_t duplicates;

    bool is_met;  // in this call
    bool is_gone; // its board no longer fails in that way
};

struct record {
    char state[16]; // "running", "finished", "stopped" or "failed"
    struct {
        struct run *items;
        size_t count;
    } runs;
    struct {
        struct finding *items;
        size_t count;
    } findings;
    struct strings seeds;   // one for each call
    struct strings skipped; // kernels that the CPU could not run, as PUZZLE/KERNEL
};

bool record_load(struct record *record, const char *campaign, struct trouble *trouble);
bool record_save(const struct record *record, const char *campaign, struct trouble *trouble);
void record_free(struct record *record);

// The index of that run, which is added if it is new.
size_t record_run(struct record *record, const struct puzzle *puzzle, const struct engine *engine,
                  const char *mutant);

int longest_answer(const struct run *run);
uint64_t run_rate(const struct run *run); // executions a second on one core
void run_take_sample(struct run *run, bool is_last);

// The path of a finding's files, without their suffixes.
struct path finding_stem(const char *campaign, const struct finding *finding);
// Its board and what went wrong on it, from its files, to be freed.
char *account_of(const struct finding *finding, const char *campaign);
// Names it for its signature, with a number if that name is taken.
void name_finding(const char *campaign, struct finding *finding);
