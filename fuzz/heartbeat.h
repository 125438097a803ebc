// What a process that runs solvers is doing just now. It lies in memory that is shared with the
// process that reports, which can so name the solver and the board after a crash, and see a hang.
#pragma once

#include "puzzles/board.h"

enum { NOT_IN_A_SOLVER = -1 };

struct heartbeat {
    volatile uint64_t calls; // so far, to any solver
    volatile int process;    // its id, or 0 until it has started
    volatile int solver;     // its place among the chosen ones, or NOT_IN_A_SOLVER
    volatile int limit;
    volatile bool with_play, in_batch;
    // A copy of the board follows: in a batch, of its first member.
};

// Rounded up, so that whatever follows is aligned.
static inline size_t heartbeat_size(const struct rules *rules) {
    return (sizeof(struct heartbeat) + rules->board_size + 63) / 64 * 64;
}

static inline ts_board *heartbeat_board(struct heartbeat *heartbeat) {
    return (ts_board *)(heartbeat + 1);
}
