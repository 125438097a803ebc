// A finding is a board on which a solver fails. It has this one form from the check to the disk.
#pragma once

#include "fuzz/check/check.h"

// The kinds of finding. A report stores these names.
#define DISAGREEMENT "disagreement"
#define SANITIZER "sanitizer"
#define CRASH "crash"
#define HANG "hang"
// It failed once, and neither its board nor its history makes it fail again.
#define UNREPEATABLE "unrepeatable"

struct finding {
    // The driver fills these in for a disagreement, and writes the struct out. If
    // `description_size` is not 0, the board that was asked about follows, and then that many bytes
    // of text.
    char solver[SOLVER_NAME_SIZE];
    char signature[SIGNATURE_SIZE]; // the same for findings of the same kind
    size_t index;                   // of the board, among those that were checked
    int place;                      // of the solver in its process, or NOT_IN_A_SOLVER
    int period;                     // see struct verdict
    bool is_on_relative; // the solver was asked about a board that the check made from this one
    uint64_t calls_logged;
    size_t board_size, description_size;

    // The process that reads it adds the rest. For a crash or a hang, it fills in all.
    const char *kind;
    ts_board *board;
    int variant;          // the build that failed: see tool/build/variants.h
    bool is_on_no_board;  // it failed as it was loaded, or as the process ended
    bool has_quick_start; // it hung in a later call, and its first calls had taken no time
    bool is_shrunk;
    // These may be NULL.
    ts_board *relative;
    char *description;       // the board and what happened on it; it has no empty line
    char *log;               // of a process that died
    struct history *history; // of calls, if the board does not fail alone
};
