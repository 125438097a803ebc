// Distinct legal boards that all have one answer.
#pragma once

#include "fuzz/solvers/solver.h"
#include "tool/base/lists.h"

struct exact {
    const struct puzzle *puzzle;
    int answer;
    bool uniform; // generates boards until one fits, instead of climbing
    struct random random;
    struct solver *fast;
    GHashTable *given;
    ts_board *board;   // the latest
    size_t walks_left; // from `board`, before a fresh climb
};

// The search is bounded in steps, not time, so a seed gives the same boards on any machine.
// False when it finds no further board.
bool exact_next(struct exact *exact);
