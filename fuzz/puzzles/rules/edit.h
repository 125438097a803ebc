// An edit changes a board a little, and leaves the rest of it alone. One that a rule refuses is
// dropped: that costs a pass of the format and no search, so hundreds can be tried.
#pragma once

#include "fuzz/puzzles/rules/module.h"

// No edit, and no board but the large ones, has more values, unless it starts from more.
enum { USUAL_MOST_VALUES = 16384 };

void rules_edit(struct random *random, ts_board *board, bool keep_shape); // see struct puzzle
