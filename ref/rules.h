// `ref` for a file of rules, which it sees only through these calls.
#pragma once

#include "ref/ref.h"

// Deepening cannot finish a long play, so it gives up after so many moves, or so many positions.
enum { REF_MOST_MOVES = 50000, REF_MOST_POSITIONS = 4096 };
enum { GAVE_UP = -2 }; // in place of an answer

// Positions are numbered from 0, in the order in which they are first met.
struct game {
    const char *moves; // a character each
    int (*start_count)(const ts_board *board);
    enum outcome (*start)(const ts_board *board, int number, int *position);
    enum outcome (*move)(const ts_board *board, int *position, char move, int *cost);
    int (*if_no_win)(const ts_board *board, int farthest, int reached); // NULL for NO_WIN
};

// The least cost of a win, if that is at most `limit`. The play and the number of its start are set
// only if there is one. REF_LITERAL needs every move to cost something.
int ref_solve_game(const struct game *game, const ts_board *board, int limit, enum ref_style style,
                   char *play, int *start);
