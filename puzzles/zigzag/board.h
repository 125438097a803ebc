// Snakes and Ladders on a board of 2x2 to 20x20, where a jump may end on any square.
#pragma once

#include "puzzles/dice_board.h"

enum {
    ZIGZAG_LEAST_SIDE = 2,
    ZIGZAG_MOST_SIDE = 20,
    ZIGZAG_SQUARES = DICE_MOST_SQUARES + 1,    // the size of a table by square
    ZIGZAG_WORDS = DICE_MOST_SQUARES / 64 + 1, // and of a bitset
    NO_JUMP = -1,
};

// A position is the square that you stand on. Every valid board is legal.
struct zigzag_board {
    const struct rules *rules;
    // Bit s says that a jump starts on square s. `lands` cannot tell, if the jump ends there too.
    uint64_t jump_starts[ZIGZAG_WORDS];
    struct dice_board dice_board;
};

extern const struct rules zigzag_rules;

static inline const struct zigzag_board *as_zigzag(const ts_board *board) {
    return (const struct zigzag_board *)board;
}

static inline int zigzag_goal(const ts_board *board) {
    return goal_of(&as_zigzag(board)->dice_board);
}

// What the text has in this square's cell: NO_JUMP, or where its jump ends.
static inline int zigzag_cell(const ts_board *board, int square) {
    const struct zigzag_board *zigzag = as_zigzag(board);
    return zigzag->jump_starts[square / 64] >> square % 64 & 1 ? zigzag->dice_board.lands[square]
                                                               : NO_JUMP;
}

// Makes it the board of this side with no jumps.
void zigzag_clear(ts_board *board, int side);
// Returns NULL, or why the board would not be valid with this cell, and then changes nothing.
const char *zigzag_set(ts_board *board, int square, int cell);
