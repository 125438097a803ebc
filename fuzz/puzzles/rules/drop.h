// Makes a board as a person's tester would: it clears one, and drops pieces on it at random until
// it is about as full as it can be. Chance alone seldom gives such a board, if a piece has several
// cells.
#pragma once

#include "fuzz/puzzles/rules/module.h"

void drop_pieces(struct random *random, ts_board *board); // from a valid board to another
