// Distinct legal boards that all have one answer.
#pragma once

#include "api/twinsolve.h"
#include "fuzz/puzzle.h"
#include "tool/base/memory.h"

struct exact {
    const struct puzzle *puzzle;
    int answer;
    bool uniform; // draws until one fits, instead of climbing
    struct random random;
    ts_workspace *fast;
    struct hashes given;
    ts_board board;
    size_t walks_left; // from `board`, before a fresh climb
};

// The search is bounded in steps, not time, so a seed gives the same boards on any machine.
// False when it finds no further board.
bool exact_next(struct exact *exact, ts_board *board);
