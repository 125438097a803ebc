// The boards that every search starts from: the user's samples, and random ones where the format
// yields any. See struct puzzle.
#pragma once

#include "fuzz/puzzles/rules/module.h"

bool rules_sample(int index, ts_board *board);

// A legal board that is as plain and as cheap as can be found. With none, NULL or a fault.
const ts_board *first_board(bool is_needed);

void rules_small(struct random *random, ts_board *board);
void rules_extreme(struct random *random, ts_board *board);
void rules_uniform(struct random *random, ts_board *board);
void rules_decode(const uint8_t *bytes, size_t size, ts_board *board);
