// A random generator is all that the check needs. fuzz/puzzle.h lists what else a puzzle may have.
#include "fuzz/puzzle.h"
#include "puzzles/doubling/board.h"

static void uniform(struct random *random, ts_board *any) {
    struct doubling_board *board = (struct doubling_board *)any;
    board->from = random_between(random, 0, DOUBLING_MAX);
    board->to = random_between(random, 0, DOUBLING_MAX);
}

const struct puzzle doubling_puzzle = {.uniform = uniform};
