// Boards whose sizes and lists are at their bounds, which no engine reaches by edits. They find a
// queue that is too short, a distance that overflows and a program that is too slow.
#pragma once

#include "fuzz/puzzles/rules/module.h"

int rules_large(ts_board *boards[LARGE_BOARDS_MAX]);
