// The reference solvers: exhaustive depth-first search, one more move at a time.
#pragma once

#include "puzzles/board.h"

enum ref_style {
    // Does not try a position again unless more moves are left than the last time.
    REF_SKIP_REPEATS,
    // Tries every sequence of moves. It needs a limit, and a small one.
    REF_LITERAL,
};

struct ref {
    union position (*start)(const ts_board *board);
    enum outcome (*move)(const ts_board *board, union position *at, char move);
    // The fewest moves, or NO_WIN. `play` has room for PLAY_MAX + 1 and gets a play that short.
    int (*solve)(const ts_board *board, int limit, enum ref_style style, char *play);
};

extern const struct ref snakes_ref;
extern const struct ref marbles_ref;
