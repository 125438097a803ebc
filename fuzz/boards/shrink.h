// Makes a failing board as simple as the failure allows.
#pragma once

#include "fuzz/boards/puzzle.h"

enum { SHRINK_GIVE_UP = -2, SHRINK_NONE_FAILS = -1, SHRINK_WIDTH_MAX = 64 };

struct shrinker {
    // Returns the index of the first candidate that fails in the same way, or one of the above.
    int (*test)(void *context, const ts_board *const *candidates, int count);
    void *context;
    int width; // how many candidates to offer at a time; they are legal if the board is
};

// Takes one simpler step after another. Returns true when no simpler board fails, and false if the
// test gave up; `board` is then the best so far.
bool shrink(const struct shrinker *shrinker, ts_board *board);

// Looks for a failing board with a shorter play, shrinks that too, and keeps it if it is the easier
// to follow by hand. It asks about some thousands of boards, unless the test gives up first.
void shorten_play(const struct shrinker *shrinker, ts_board *board);
// Before shrinking: a fresh small board that fails too is a better start. Only some puzzles have
// them.
void try_small_boards(const struct shrinker *shrinker, ts_board *board);
