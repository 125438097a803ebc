// The Snakes and Ladders board.
#pragma once

#include "puzzles/dice_board.h"

enum {
    SNAKES_START = FIRST_SQUARE,
    SNAKES_GOAL = 100,
    SNAKES_DIE = DIE_FACES,
    SNAKES_MAX_EACH = 15,
    SNAKES_MAX_JUMPS = 2 * SNAKES_MAX_EACH,
    SNAKES_TABLE = 112, // squares 0 to 100, padded to whole rows of 16
};

struct jump {
    uint8_t from, to;
};

// A position is the square that you stand on.
struct snakes_board {
    const struct rules *rules;
    // Where landing on a square leaves you: itself, or the far end of its jump. 0 past the goal.
    uint8_t lands[SNAKES_TABLE];
    uint8_t ladders, snakes;
    struct jump jumps[SNAKES_MAX_JUMPS]; // the ladders, then the snakes, each as listed
};

extern const struct rules snakes_rules;

static inline const struct snakes_board *as_snakes(const ts_board *board) {
    return (const struct snakes_board *)board;
}

static inline int snakes_jump_count(const struct snakes_board *board) {
    return board->ladders + board->snakes;
}

// Makes it the board with no jumps, and returns it for more to be added.
struct snakes_board *snakes_clear(ts_board *board);

// Lists a jump last among its kind. Returns NULL, or why the board would not be valid with it.
const char *snakes_add(struct snakes_board *board, int from, int to);
void snakes_remove(struct snakes_board *board, int index);

// Returns NULL, or why a valid board with this jump is not legal.
const char *snakes_why_illegal(const struct snakes_board *board, int index);
bool snakes_goal_in_reach(const struct snakes_board *board);
bool snakes_is_legal(const ts_board *board);

struct dice_board snakes_dice_board(const ts_board *board);
