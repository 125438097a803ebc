// One board of a user's puzzle may take a million times as long to search as another. So a board
// that twinsolve makes is searched only up to a *budget* of positions, and is dropped if it has
// more. The built-in puzzles' boards are all cheap, and within any budget.
#pragma once

#include "fuzz/boards/puzzle.h"

enum { CHEAP_BUDGET = 4096, USUAL_BUDGET = 32768 };

struct survey survey_of(const ts_board *board, int budget); // all zeros for a built-in puzzle
int work_of(const ts_board *board);                         // with no budget
bool is_within_budget(const ts_board *board, int budget);
bool is_usable(const ts_board *board, int budget); // and legal

int budget_near(const ts_board *board);     // for its edits
int budget_for_size(const ts_board *board); // for a board that may be large

// Makes boards until one is usable, and after a few gives the plainest. Returns their work.
int64_t make_usable(void (*make)(struct random *random, ts_board *board), struct random *random,
                    int budget, ts_board *board);
// An extreme board, or a small one if those may be costly.
int64_t make_cheap_board(struct random *random, ts_board *board);
