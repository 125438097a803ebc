// One engine at work, in a folder of its own.
#pragma once

#include "fuzz/engine/counters.h"
#include "tool/checking/watchdog.h"
#include "tool/fuzz/engines.h"

#define SPOOL_FOLDER "spool"

enum { START_ALLOWANCE = 20 }; // seconds past a deadline, for an engine that has yet to start

struct worker {
    struct launch launch;
    char *folder;
    struct process process;
    int log, counters_file;    // in memory, or 0
    struct counters *counters; // shared with the harness
    struct watchdog watchdog;
};

// The folder is made under `parent`, which holds the pool. Its name starts with `label`.
bool worker_start(struct worker *worker, const char *parent, const char *label, GError **error);
// Stops the engine if it runs. The folder stays.
void worker_close(struct worker *worker);

enum pulse worker_pulse(struct worker *worker);
double worker_hang_seconds(void);
char *worker_log(const struct worker *worker); // its end
// Says that the engine ended of its own accord, with the end of its log. Returns false.
bool worker_died(const struct worker *worker, struct ending ending, GError **error);
