// Snakes and Ladders on 100 squares. The moves are in rolls.h.
#include "puzzles/snakes/board.h"
#include "ref/rolls.h"

static inline int last_square(const ts_board *) {
    return SNAKES_GOAL;
}

static inline int lands_on(const ts_board *board, int square) {
    return as_snakes(board)->lands[square];
}

const struct ref snakes_ref = {start, make_move, solve};
