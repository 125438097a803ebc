// The two fuzzing engines: how each is started, and where it leaves things.
#pragma once

#include "tool/base/options.h"
#include "tool/checking/subject.h"

// An engine runs in a folder of its own, beside the pool of inputs that all engines share.
#define POOL_FOLDER "pool"
#define SEEDS_FOLDER "seeds"

struct launch {
    const struct subject *subject;
    const struct puzzle *puzzle;
    const struct engine *engine;
    uint32_t seed; // not 0
    bool keep_going;
    bool has_company; // other workers add to the pool meanwhile
};

struct engine {
    const char *name;
    enum variant variant;
    const char *packages; // of Debian
    const char *program;  // that runs the target, or NULL if the target runs itself
    void (*fuzz)(const struct launch *launch, struct command *command);

    // Relative to the engine's folder. Each path is a folder and the start of its files' names.
    const char *queue; // NULL if the engine writes to the pool itself
    const char *crashes;
    const char *timeouts; // only release 1.0 let an engine time a board out
};

enum { ENGINES = 2 };
extern const struct engine engines[ENGINES];

const struct engine *engine_named(const char *name);
const struct engine *engine_argument(const struct usage *usage, const char *name); // NULL for NULL
// Its target must be there, built from this source, and the subject's files must build for it.
bool engine_is_ready(const struct launch *launch, GError **error);
char *target_path(const struct launch *launch);
// Puts in a worker's folder what its engine needs there.
bool engine_furnish(const struct launch *launch, const char *folder, GError **error);
