// Every board of a size. With n cells inside the border there are
//
//     n (n - 1) (n - 2)  *  2^(n - 3)
//     red, blue, hole       walls on the other cells
//
// Stored sweeps hold ranges of these numbers, so the order must never change.
#include "fuzz/puzzles/marbles/marbles.h"

static const char *count_boards(const int size[2], uint64_t *count) {
    for (int i = 0; i < 2; i++)
        if (size[i] < MARBLES_MIN_SIDE || size[i] > MARBLES_MAX_SIDE)
            return "rows and columns, with the border, must be 3 to 10";
    uint64_t cells = (uint64_t)(size[0] - 2) * (uint64_t)(size[1] - 2);
    if (cells < 3)
        return "there is no room inside the border for two marbles and a hole";
    if (cells > 49)
        return "more than 49 inner cells make more boards than can be numbered";
    *count = cells * (cells - 1) * (cells - 2) << (cells - 3);
    return NULL;
}

// The bits from `place` on move up by one.
static uint64_t with_gap(uint64_t bits, unsigned place) {
    return bits + (bits >> place << place);
}

// Cells are counted row by row. Each piece stands on the nth that is left, and what is left of the
// index then has a bit for each other cell. No loop depends on the index: a sweep would mispredict
// it.
static void board_at(const int size[2], uint64_t index, ts_board *board) {
    struct marbles_plan plan = {.rows = size[0], .cols = size[1]};
    unsigned width = (unsigned)plan.cols - 2;
    unsigned cells = width * ((unsigned)plan.rows - 2);
    unsigned placings = cells * (cells - 1) * (cells - 2);
    unsigned placing = (unsigned)(index % placings);
    unsigned red = placing % cells;
    unsigned blue = placing / cells % (cells - 1);
    unsigned hole = placing / cells / (cells - 1);
    uint64_t walls = with_gap(with_gap(with_gap(index / placings, hole), blue), red);
    hole += hole >= blue;
    hole += hole >= red;
    blue += blue >= red;
    for (int row = 0; row < plan.rows - 2; row++, walls >>= width)
        plan.walls |= (walls & ((1U << width) - 1)) << MARBLES_INNER * row;
    plan.red = cell_of_index(red / width * MARBLES_INNER + red % width);
    plan.blue = cell_of_index(blue / width * MARBLES_INNER + blue % width);
    plan.hole = cell_of_index(hole / width * MARBLES_INNER + hole % width);
    marbles_build(board, &plan);
}

const struct numbering marbles_numbering = {
    .options = {"size"},
    .help = {"rows and columns, such as 5x6; those of marbles include the border"},
    .count = count_boards,
    .board_at = board_at,
};
