// Doubling: turn one number into another, by adding one (+) or doubling (*). A position is the
// number.
#pragma once

#include "puzzles/board.h"

enum { DOUBLING_MAX = 99 };

struct doubling_board {
    const struct rules *rules;
    int from, to;
};

static inline const struct doubling_board *as_doubling(const ts_board *board) {
    return (const struct doubling_board *)board;
}
