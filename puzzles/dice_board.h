// What `snakes` and `zigzag` have in common: numbered squares that wind up a square board, a die,
// and at most one jump after each roll. Each keeps its own table, as narrow as its squares allow.
#pragma once

#include "puzzles/board.h"

enum { FIRST_SQUARE = 1, DIE_FACES = 6, DICE_MOST_SQUARES = 400 };

struct dice_board {
    int side;
    uint16_t lands[DICE_MOST_SQUARES + 1]; // where a roll onto each square leaves you
};

static inline int goal_of(const struct dice_board *dice_board) {
    return dice_board->side * dice_board->side;
}

// Row 0 is the top one. The bottom row runs left to right, and the rows alternate.
static inline int square_at(int side, int row, int col) {
    int from_bottom = side - 1 - row;
    return side * from_bottom + 1 + (from_bottom % 2 ? side - 1 - col : col);
}
