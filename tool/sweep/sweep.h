// A sweep checks every board of a size. Boards are numbered, so a shard is a range of numbers.
#pragma once

#include "fuzz/answer.h"
#include "fuzz/check.h"
#include "tool/base/files.h"

enum { SWEEP_FORMAT = 1, SHARDS_MAX = 1000000, SWEEP_FINDINGS_MAX = 16 };

struct sweep {
    const struct puzzle *puzzle;
    int size[2];
    const struct mutant *mutant; // or NULL
    int shards;
    uint64_t total; // the closed form
};

// What some of a sweep's boards gave. Where boards tie, the lowest number is kept, so a sum of
// censuses does not depend on how the boards were shared out.
struct census {
    uint64_t boards, disagreements;
    uint64_t answers[ANSWER_BINS];
    int longest; // 0 if no board can be won
    uint64_t hardest;
    struct sweep_finding {
        char signature[SIGNATURE_MAX];
        uint64_t number;
    } findings[SWEEP_FINDINGS_MAX]; // the first board of each kind, in order of signature
    int finding_count;
};

void census_count(struct census *census, uint64_t number, int answer);
void census_note_finding(struct census *census, const char *signature, uint64_t number);
void census_add(struct census *census, const struct census *more);

// The checkpoint of one shard: its first census.boards boards are done.
struct shard {
    struct sweep sweep;
    int index;
    struct census census;
    double core_seconds;
    struct strings skipped; // kernels that a CPU which worked on it could not run
};

uint64_t shard_start(const struct sweep *sweep, int index);
uint64_t shard_size(const struct shard *shard);
bool same_sweep(const struct sweep *one, const struct sweep *other);
struct path describe_sweep(const struct sweep *sweep);

struct path shard_path(const char *folder, const struct shard *shard);
bool list_shards(const char *folder, struct strings *paths, struct trouble *trouble);
bool shard_save(const struct shard *shard, const char *folder, struct trouble *trouble);
bool shard_load(struct shard *shard, const char *path, struct trouble *trouble);

// Relative to the sweep's folder, and without a suffix.
struct path sweep_finding_stem(const struct sweep *sweep, const struct sweep_finding *finding);

struct sweep_observer {
    void *context;
    void (*on_wait)(void *context); // another process has this shard
    void (*on_start)(void *context, const struct shard *shard, double seconds_left);
    void (*on_progress)(void *context, const struct shard *shard, double boards_a_second);
    void (*on_finding)(void *context, const char *path, const char *account);
};

// Takes the shard up where its checkpoint left it, and goes on to its end or a request to stop.
bool sweep_run(struct shard *shard, const char *folder, int jobs,
               const struct sweep_observer *observer, struct trouble *trouble);

struct sweep_report {
    struct shard sum;
    struct {
        int *items;
        size_t count;
    } missing; // shards that are absent or unfinished
};

bool sweep_report_load(struct sweep_report *report, const char *folder, struct trouble *trouble);
bool sweep_is_complete(const struct sweep_report *report);
void print_sweep_report(FILE *out, const struct sweep_report *report);
void sweep_report_free(struct sweep_report *report);
