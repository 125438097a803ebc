#include "puzzles/zigzag/board.h"

void zigzag_clear(ts_board *board, int side) {
    struct zigzag_board *zigzag = (struct zigzag_board *)board;
    *zigzag = (struct zigzag_board){.rules = &zigzag_rules, .dice_board.side = side};
    for (int square = FIRST_SQUARE; square <= side * side; square++)
        zigzag->dice_board.lands[square] = (uint16_t)square;
}

const char *zigzag_set(ts_board *board, int square, int cell) {
    int goal = zigzag_goal(board);
    if (cell != NO_JUMP && (cell < FIRST_SQUARE || cell > goal))
        return "a cell is -1, or a square of the board";
    if (square <= FIRST_SQUARE || square >= goal)
        return cell == NO_JUMP ? NULL : "no jump may start on the first or last square";

    struct zigzag_board *zigzag = (struct zigzag_board *)board;
    uint64_t bit = UINT64_C(1) << square % 64;
    uint64_t *word = &zigzag->jump_starts[square / 64];
    *word = cell == NO_JUMP ? *word & ~bit : *word | bit;
    zigzag->dice_board.lands[square] = (uint16_t)(cell == NO_JUMP ? square : cell);
    return NULL;
}
