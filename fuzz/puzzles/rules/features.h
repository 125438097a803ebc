// What a board means to a search, with no knowledge of the puzzle.
#pragma once

#include "fuzz/puzzles/rules/module.h"

extern const struct feature_family rules_families[];
void rules_features(const ts_board *board, struct features *features);
