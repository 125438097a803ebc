// The two fuzzing engines: how each is started, and where it leaves things.
#pragma once

#include "fuzz/puzzle.h"
#include "tool/base/paths.h"
#include "tool/base/process.h"

// An engine runs in a folder of its own, beside the pool of inputs that all engines share.
#define POOL_FOLDER "pool"
#define TALLY_FILE "tally"

struct launch {
    const struct puzzle *puzzle;
    const struct engine *engine;
    const char *mutant; // or ""
    uint32_t seed;      // not 0
    bool keep_going;
    bool has_company; // other workers add to the pool meanwhile
};

struct engine {
    const char *name;
    const char *packages; // of Debian
    const char *program;  // that runs the target, or NULL if the target runs itself
    void (*fuzz)(const struct launch *launch, struct command *command);
    const char *const *rerun_flags; // before the files, when the target runs just those

    // Relative to the engine's folder. Each path is a folder and the start of its files' names.
    const char *queue; // NULL if the engine writes to the pool itself
    const char *crashes, *stalls;
    int stall_code;         // with which it exits after a stall, or 0 if it carries on
    const char *needs_file; // linked into the folder from PUZZLE-NAME beside the targets, or NULL
};

enum { ENGINES = 2 };
extern const struct engine engines[ENGINES];

const struct engine *engine_named(const char *name);
bool engine_is_ready(const struct engine *engine, const struct puzzle *puzzle,
                     struct trouble *trouble);

// PUZZLE-NAME among the fuzz targets.
struct path target_path(const struct puzzle *puzzle, const char *name);

// What a target needs in its environment, whoever runs it.
void set_target_environment(const struct launch *launch, bool symbolize, struct command *command);
