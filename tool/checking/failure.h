// What went wrong on one board.
#pragma once

#include "fuzz/heartbeat.h"
#include "tool/base/process.h"
#include "tool/checking/variants.h"

// The kinds of failure. A report stores these names.
#define DISAGREEMENT "disagreement"
#define SANITIZER "sanitizer"
#define CRASH "crash"
#define HANG "hang"
// It failed once, and neither its board nor its history makes it fail again.
#define UNREPEATABLE "unrepeatable"

struct failure {
    size_t index; // of the board, among those that were checked
    const char *kind;
    char *solver;
    char *signature; // the same for failures of the same kind, and fit to be a file's name
    enum variant variant;
    bool is_on_relative; // the solver was asked about a board that the check made from this one
    // These may be NULL.
    ts_board *relative;
    char *account; // the board and what happened on it, for a person; it has no empty line
    char *log;     // of a process that died
};
typedef struct failure Failure; // for g_autoptr()

void failure_free(struct failure *failure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Failure, failure_free)

bool is_disagreement(const struct failure *failure);

struct death {
    const ts_board *board; // in hand
    struct heartbeat *heartbeat;
    const GPtrArray *solvers; // their names, by the heartbeat's places
    struct ending ending;
    double hung_after; // if not 0, it was stopped after this many seconds of a hang
    const char *log;
};

// The failure of a process that died or hung.
struct failure *failure_of_death(const struct death *death);
// The part of a log that tells a person what failed. Returns its length, which may be 0.
size_t telling_part(const char *log, const char **start);
