// The two fuzzing engines: how each is started and watched, and the boards that they share.
#pragma once

#include "fuzz/engine/counters.h"
#include "tool/boards/collection.h"
#include "tool/runner/driver_run.h"

// An engine runs in a folder of its own, beside the pool of inputs that all engines share.
#define POOL_FOLDER "pool"
#define SEEDS_FOLDER "seeds"

struct launch {
    const struct selection *selection; // a part
    const struct engine *engine;
    uint32_t seed; // not 0
    int seen_file; // see fuzz/engine/seen.h, or 0
    bool keep_going;
    bool has_company; // other workers add to the pool meanwhile
};

struct engine {
    const char *name;
    const char *packages; // of Debian
    const char *program;  // that runs the target, or NULL if the target runs itself
    void (*fuzz)(const struct launch *launch, struct command *command);

    // Relative to the engine's folder. Each path is a folder and the start of its files' names.
    const char *queue; // NULL if the engine writes to the pool itself
    const char *crashes;
};

enum { ENGINES = 2 };
extern const struct engine engines[ENGINES];

const struct engine *engine_named(const char *name);
const struct engine *engine_argument(const struct usage *usage, const char *name); // NULL for NULL
// Its target must be there, built from this source, and the selection's files must build for it.
void check_engine_ready(const struct selection *selection, const struct engine *engine);
const char *target_path(const struct selection *selection, const struct engine *engine);
// Puts in a worker's folder what its engine needs there.
void engine_furnish(const struct launch *launch, const char *folder);

#define PENDING_FOLDER "spool" // a killed campaign of any release may have left one

enum { START_ALLOWANCE = 20 }; // seconds past a deadline, for an engine that has yet to start

// One engine at work, in a folder of its own.
struct worker {
    struct launch launch;
    const char *folder;
    struct process process;
    int log, counters_file;    // in memory, or 0
    struct counters *counters; // shared with the harness
    struct watchdog watchdog;
};

// The folder is made under `parent`, which holds the pool. Its name starts with `label`.
void worker_start(struct worker *worker, const char *parent, const char *label);
// Stops the engine if it runs. The folder stays.
void worker_close(struct worker *worker);

enum pulse worker_pulse(struct worker *worker);
ts_board *worker_board(const struct worker *worker); // a copy of that of its last execution
char *worker_log(const struct worker *worker);       // its end
// Says that the engine ended of its own accord, with the end of its log.
[[noreturn]] void worker_died(const struct worker *worker, struct ending ending);

// The boards that the engines keep. They share them as files in one folder, and the campaign stores
// them in one file.
struct pool {
    struct collection *boards;
    const char *folder;
    GHashTable *files_read;
    size_t saved; // how many boards the stored file holds
};

struct pool pool_new(const struct puzzle *puzzle);
void pool_free(struct pool *pool);

// Makes the folder under `parent`, with the samples and the boards that the pool already has.
void pool_lay_out(struct pool *pool, const char *parent);
// Takes in what the engine has added, so that each gets the others' boards.
void pool_gather(struct pool *pool, const struct worker *worker);
void pool_offer(const struct pool *pool, const ts_board *board); // to the engines
// Keeps a board from the engines, which would die on it at every start.
void pool_withhold(struct pool *pool, const ts_board *board);

// The stored form is CAMPAIGN/boards/PUZZLE.txt. A campaign may have none yet.
const char *pool_path(const char *campaign, const struct puzzle *puzzle);
const struct error *pool_load(struct pool *pool, const char *campaign);
void pool_save(struct pool *pool, const char *campaign);
