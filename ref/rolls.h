// The rules of a roll, for the search in dfs.h. A puzzle that is played with a die includes this
// and defines two functions.
#pragma once

#include "puzzles/dice_board.h"
#include "ref/dfs.h"

static inline int last_square(const ts_board *board);
static inline int lands_on(const ts_board *board, int square); // itself, or the end of its jump

// A move is the face of the die.
static inline const char *all_moves(void) {
    return "654321";
}

static inline int position_count(const ts_board *board) {
    return last_square(board) + 1;
}

static inline enum outcome start(const ts_board *, int *position) {
    *position = FIRST_SQUARE;
    return PLAYING;
}

static inline enum outcome make_move(const ts_board *board, int *position, char move) {
    int pips = move - '0';
    if (pips < 1 || pips > DIE_FACES || *position + pips > last_square(board))
        return NOT_A_MOVE;
    *position = lands_on(board, *position + pips);
    return *position == last_square(board) ? WON : PLAYING;
}
