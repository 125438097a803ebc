// Works back from the goal: halve it where that does not pass the start, and otherwise take one
// off.
#include "fast/kernel.h"
#include "puzzles/doubling/board.h"

static int solve(void *scratch, const ts_board *any, int limit, char *play) {
    (void)scratch;
    const struct doubling_board *board = as_doubling(any);
    char backward[DOUBLING_MAX];
    int moves = 0;
    for (int number = board->to; number > board->from; moves++) {
        bool halves = number % 2 == 0 && number / 2 >= board->from;
        backward[moves] = halves ? '*' : '+';
        number = halves ? number / 2 : number - 1;
    }
    if (board->to < board->from || moves > limit)
        return NO_WIN;
    for (int i = 0; play && i <= moves; i++)
        play[i] = (char)(i < moves ? backward[moves - 1 - i] : '\0');
    return moves;
}

static const struct kernel backward_kernel = {.name = "backward", .solve = solve};

KERNEL_LIST doubling_kernels[] = {&backward_kernel, NULL};
