// Makes a failing board as simple as the failure allows.
#pragma once

#include "fuzz/puzzle.h"

enum { SHRINK_GIVE_UP = -2, SHRINK_NONE_FAILS = -1, SHRINK_WIDTH_MAX = 64 };

// Returns the index of the first candidate that fails in the same way, or one of the above.
typedef int shrink_test(void *context, const ts_board *candidates, int count);

// Offers `width` candidates at a time, legal ones if the board is legal. Returns true when no
// simpler board fails, and false if the test gave up; `board` is then the best so far.
bool shrink(const struct puzzle *puzzle, ts_board *board, int width, shrink_test *test,
            void *context);
