// What a process that runs solvers is doing just now, and what it has asked so far. It lies in
// memory that is shared with the process that reports, which can so name the solver and the board
// after a crash, see a hang, and say only what was counted.
#pragma once

#include "fuzz/boards/reach.h"

enum { NOT_IN_A_SOLVER = -1, SOLVERS_MAX = 64 };

// The kinds of call to a solver, and then the two other times at which its code runs.
enum call_kind { COUNT, PLAY, BATCH, CALL_KINDS, LOADING = CALL_KINDS, EXITING };

struct asked_counts {
    uint64_t boards; // different ones
    uint64_t questions;
    uint64_t settled_by_ref; // boards whose answer came from `ref` itself
    int longest_period;      // of those that the check for counters that wrap got through
};

struct activity {
    volatile uint64_t calls; // so far, to any solver
    volatile int process;    // its id, or 0 until it has started
    volatile int solver;     // its place among the chosen ones, or NOT_IN_A_SOLVER
    volatile int limit;
    volatile enum call_kind call_kind;
    volatile bool is_first_call; // of an external solver, which may build its tables then
    volatile float time_factor;  // the call is this many times as much work as a usual one
    volatile bool should_stop;   // set by the other side: end after this board

    struct asked_counts asked[SOLVERS_MAX];
    struct reach reach; // of the boards that were asked about
    // A copy of the board follows: in a batch, of its first member.
};

// Rounded up, so that whatever follows is aligned.
static inline size_t activity_size(const struct rules *rules) {
    return (sizeof(struct activity) + rules->board_size + 63) / 64 * 64;
}

static inline ts_board *activity_board(struct activity *activity) {
    return (ts_board *)(activity + 1);
}
