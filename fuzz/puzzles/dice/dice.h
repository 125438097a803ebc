// What the check's parts for `snakes` and `zigzag` share.
#pragma once

#include "fuzz/boards/puzzle.h"
#include "puzzles/dice_board.h"

extern const struct external_interface dice_external;

enum { FAR = 1000 }; // in place of a number of rolls

// The fewest rolls to and from each square.
struct map {
    const uint16_t *lands;
    int side, goal, count;
    short order[DICE_MOST_SQUARES + 1];   // the squares in reach, nearest first
    short depth[DICE_MOST_SQUARES + 1];   // to stand here
    short landing[DICE_MOST_SQUARES + 1]; // to land here
    short to_go[DICE_MOST_SQUARES + 1];   // from standing here, even if a jump starts here
};

// Returns the answer. The map points into the board.
int map_squares(const struct dice_board *dice_board, struct map *map);
int widest_level(const struct map *map); // before the goal's

static inline int last_landing(const struct map *map, int square) {
    return smaller(square + DIE_FACES, map->goal);
}
