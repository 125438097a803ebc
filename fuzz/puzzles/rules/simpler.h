// Boards one step simpler: with fewer values, or with values nearer to the plainest.
#pragma once

#include "fuzz/puzzles/rules/module.h"

enum candidate rules_simpler(const ts_board *board, int index, ts_board *simpler);
