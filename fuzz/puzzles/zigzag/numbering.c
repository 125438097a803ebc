// Every board of a side. With g squares, each of the g - 2 inner cells is -1 or one of g squares,
// so a board's number has g - 2 digits in base g + 1, with square 2 the lowest.
//
// Stored sweeps hold ranges of these numbers, so the order must never change.
#include "fuzz/puzzles/zigzag/zigzag.h"

static const char *count_boards(const int size[2], uint64_t *count) {
    if (size[0] != size[1] || size[0] < ZIGZAG_LEAST_SIDE)
        return "a board is square, and 2x2 at least";
    if (size[0] > 4)
        return "a size above 4x4 has more boards than can be numbered";
    int goal = size[0] * size[0];
    *count = 1;
    for (int square = FIRST_SQUARE + 1; square < goal; square++)
        *count *= (uint64_t)goal + 1;
    return NULL;
}

static void board_at(const int size[2], uint64_t index, ts_board *board) {
    zigzag_clear(board, size[0]);
    uint64_t base = (uint64_t)zigzag_goal(board) + 1;
    for (int square = FIRST_SQUARE + 1; index > 0; square++, index /= base)
        if (index % base > 0)
            zigzag_set(board, square, (int)(index % base));
}

const struct numbering zigzag_numbering = {
    .options = {"size"},
    .help = {"zigzag: rows and columns, such as 3x3"},
    .count = count_boards,
    .board_at = board_at,
};
