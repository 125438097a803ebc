// One engine at work, in a folder of its own.
#pragma once

#include "fuzz/engine/counters.h"
#include "tool/base/files.h"
#include "tool/fuzz/engines.h"

#define SPOOL_FOLDER "spool"

enum { START_ALLOWANCE = 20 }; // seconds past a deadline, for an engine that has yet to start

struct worker {
    struct launch launch;
    struct path folder;
    struct process process;
    int log; // a file in memory, or 0
    struct tally tally;
};

// The folder is made under `parent`, which holds the pool. Its name starts with `label`.
bool worker_start(struct worker *worker, const char *parent, const char *label,
                  struct trouble *trouble);

// Reads the tally, and keeps the log short.
void worker_refresh(struct worker *worker);
char *worker_log(const struct worker *worker); // its end, to be freed

// On a busy machine a sound board can overrun an engine's timeout.
bool worker_stalled(const struct worker *worker, struct ending ending);

// Says that the engine ended of its own accord, with the end of its log. Returns false.
bool worker_died(const struct worker *worker, struct ending ending, struct trouble *trouble);

// Stops the engine if it runs. The folder stays.
void worker_close(struct worker *worker);

bool write_empty_tally(const char *folder, struct trouble *trouble);
void read_tally(const char *folder, struct tally *tally);

// Adds the files whose paths start with FOLDER/START.
void list_starting_with(const char *folder, const char *start, struct strings *paths);
// False if the file is empty or cannot be read.
bool read_input(const char *path, const struct puzzle *puzzle, ts_board *board);
bool write_input(const char *path, const struct puzzle *puzzle, const ts_board *board,
                 struct trouble *trouble);
