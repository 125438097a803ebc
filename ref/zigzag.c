// Snakes and Ladders on n x n squares. The moves are in rolls.h.
#include "puzzles/zigzag/board.h"
#include "ref/rolls.h"

static inline int last_square(const ts_board *board) {
    return zigzag_goal(board);
}

static inline int lands_on(const ts_board *board, int square) {
    return as_zigzag(board)->dice_board.lands[square];
}

const struct ref zigzag_ref = {start, make_move, solve};
