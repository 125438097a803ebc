// What the check's parts for `snakes` and `zigzag` share.
#pragma once

#include "fuzz/boards/puzzle.h"
#include "puzzles/dice_board.h"

extern const struct outside_interface track_outside;

enum { FAR = 1000 }; // in place of a number of rolls

// The fewest rolls to and from each square.
struct map {
    const uint16_t *lands;
    int side, goal, count;
    short order[TRACK_MOST_SQUARES + 1];   // the squares in reach, nearest first
    short depth[TRACK_MOST_SQUARES + 1];   // to stand here
    short landing[TRACK_MOST_SQUARES + 1]; // to land here
    short to_go[TRACK_MOST_SQUARES + 1];   // from standing here, even if a jump starts here
};

// Returns the answer. The map points into the track.
int map_track(const struct track *track, struct map *map);
int widest_level(const struct map *map); // before the goal's

static inline int last_landing(const struct map *map, int square) {
    return smaller(square + TRACK_DIE, map->goal);
}
