#include "fuzz/snakes/snakes.h"

#define MOST_SQUARES SNAKES_GOAL
#include "fuzz/track_textbook.h"

static inline int lands_on(const ts_board *board, int square) {
    return as_snakes(board)->lands[square];
}

int snakes_textbook(const ts_board *board) {
    return track_textbook(board, SNAKES_GOAL);
}
