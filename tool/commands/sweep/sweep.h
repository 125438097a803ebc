// A sweep checks every board of a size. Boards are numbered, so a shard is a range of numbers.
#pragma once

#include "fuzz/boards/answer.h"
#include "tool/findings/triage.h"
#include "tool/runner/asked.h"

enum { SWEEP_FORMAT = 1, SHARDS_MAX = 1000000 };

// What some of a sweep's boards gave. Where boards tie, the lowest number is kept, so a census does
// not depend on how the boards were shared out.
struct census {
    uint64_t boards, disagreements;
    uint64_t answers[ANSWER_BINS];
    int longest; // NO_WIN if no board can be won
    uint64_t hardest;
    json_t *asked;    // see count_asked(); empty for boards that an earlier release checked
    json_t *builds;   // how many of the boards each build checked
    json_t *findings; // the number of the first board of each kind, by signature
};

struct census census_new(void);
void census_free(struct census *census);

void census_count(struct census *census, uint64_t number, int answer);
void census_note_finding(struct census *census, const char *signature, uint64_t number);
void census_credit(struct census *census, const char *build, uint64_t boards);
void census_add(struct census *census, const struct census *more);

static inline bool census_has_finding(const struct census *census) {
    return census->disagreements > 0 || json_object_size(census->findings) > 0;
}

// Its texts are interned, so they compare as pointers.
struct sweep {
    const struct puzzle *puzzle;
    int size[2];
    const char *mutant, *chosen; // see struct selection and selection_label()
    const char *build;           // see selection_build_id(); NULL if a checkpoint does not say
    const char *version;         // of twinsolve, likewise
    int shards;
    uint64_t total; // the closed form
};

// The checkpoint of one shard: its first census.boards boards are done.
struct shard {
    struct sweep sweep;
    int index;
    struct census census;
    double core_seconds;
    GPtrArray *skipped; // kernels that a CPU which worked on it could not run
};

struct shard shard_new(void);
void shard_free(struct shard *shard);

uint64_t shard_start(const struct sweep *sweep, int index);
uint64_t shard_size(const struct shard *shard);
const char *describe_sweep(const struct sweep *sweep);
// Refuses a stored shard, at `path`, that is of another sweep or other solvers, or of another build
// of the same version. A sweep may take weeks, so another version can take it up.
void check_same_sweep(const struct sweep *sweep, const struct sweep *stored, const char *path);

const char *shard_path(const char *folder, const struct shard *shard);
const struct error *list_shards(const char *folder, GPtrArray *paths);
void shard_save(const struct shard *shard, const char *folder);
const struct error *shard_load(struct shard *shard, const char *path); // into a new one
// Without its folder or a suffix.
const char *sweep_finding_name(const char *signature, uint64_t number);

struct sweeping {
    const char *build; // of this call, which a finished shard may not have
    struct shard *shard;
    const struct selection *selection;
    const char *folder;
    int jobs;
    bool has_met_death; // a crash or a hang, which ends the sweep
};

// Takes the shard up where its checkpoint left it, and goes on to its end or a request to stop.
void sweep_run(struct sweeping *sweeping);
// The part of it after the checkpoint is read.
void check_rest_of_shard(struct sweeping *sweeping);

// `sweep report`.
[[noreturn]] void report_sweep(const char *folder);
