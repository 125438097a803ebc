// A sweep checks every board of a size. Boards are numbered, so a shard is a range of numbers.
#pragma once

#include "tool/checking/subject.h"
#include "tool/sweep/census.h"

enum { SWEEP_FORMAT = 1, SHARDS_MAX = 1000000 };

// Its texts are interned, so they compare as pointers and are never freed.
struct sweep {
    const struct puzzle *puzzle;
    int size[2];
    const char *mutant,
        *chosen;       // see subject_mutant() and subject_label(); both NULL for every kernel
    const char *build; // see subject_build_id(); NULL in a checkpoint of release 1.0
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
char *describe_sweep(const struct sweep *sweep);
// Refuses a stored shard, at `path`, that is of another sweep or another build.
bool is_same_sweep(const struct sweep *sweep, const struct sweep *stored, const char *path,
                   GError **error);

char *shard_path(const char *folder, const struct shard *shard);
bool list_shards(const char *folder, GPtrArray *paths, GError **error);
bool shard_save(const struct shard *shard, const char *folder, GError **error);
bool shard_load(struct shard *shard, const char *path, GError **error); // into a new one
// Relative to the sweep's folder, and without a suffix.
char *sweep_finding_stem(const struct sweep *sweep, const char *signature, uint64_t number);

struct sweep_observer {
    void *context;
    void (*on_wait)(void *context); // another process has this shard
    void (*on_start)(void *context, const struct shard *shard, double core_seconds_left);
    void (*on_progress)(void *context, const struct shard *shard, double boards_a_second);
    void (*on_finding)(void *context, const char *stem, const char *kind);
};

struct sweeping {
    struct shard *shard;
    const struct subject *subject;
    const char *folder;
    int jobs;
    struct sweep_observer observer;
    bool has_met_death; // a crash or a hang, which ends the sweep
};

// Takes the shard up where its checkpoint left it, and goes on to its end or a request to stop.
bool sweep_run(struct sweeping *sweeping, GError **error);
// The part of it after the checkpoint is read.
bool check_rest_of_shard(struct sweeping *sweeping, GError **error);

struct sweep_report {
    struct shard sum;
    json_t *missing; // shards that are absent or unfinished
};

bool sweep_report_load(struct sweep_report *report, const char *folder, GError **error);
bool sweep_is_complete(const struct sweep_report *report);
char *sweep_report_json(const struct sweep_report *report);
void sweep_report_free(struct sweep_report *report);
