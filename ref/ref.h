// The reference solvers. A file here has one puzzle's moves, and dfs.h has the search.
#pragma once

#include "puzzles/board.h"

enum ref_style {
    // Does not try a position again unless more moves are left than the last time.
    REF_SKIP_REPEATS,
    // Tries every sequence of moves. It needs a limit, and a small one.
    REF_LITERAL,
};

struct ref {
    // Sets the first position. A board may be won or lost before any move.
    enum outcome (*start)(const ts_board *board, int *position);
    enum outcome (*move)(const ts_board *board, int *position, char move);
    // The fewest moves, or NO_WIN. `play` has room for the longest, and gets a play that short.
    int (*solve)(const ts_board *board, int limit, enum ref_style style, char *play);
};
