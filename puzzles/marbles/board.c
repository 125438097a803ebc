#include "puzzles/marbles/board.h"

static bool side_fits(int side) {
    return side >= MARBLES_MIN_SIDE && side <= MARBLES_MAX_SIDE;
}

uint64_t marbles_inner_cells(int rows, int cols) {
    uint64_t one_row = (1U << (cols - 2)) - 1;
    return one_row * 0x0101010101010101U >> (MARBLES_INNER * (MARBLES_MAX_SIDE - rows));
}

bool marbles_build(ts_board *board, const struct marbles_plan *plan) {
    if (!side_fits(plan->rows) || !side_fits(plan->cols))
        return false;
    const struct cell pieces[] = {plan->red, plan->blue, plan->hole};
    uint64_t taken = 0;
    for (int i = 0; i < 3; i++) {
        struct cell at = pieces[i];
        if (at.row < 1 || at.row > plan->rows - 2 || at.col < 1 || at.col > plan->cols - 2 ||
            taken >> cell_index(at) & 1)
            return false;
        taken |= UINT64_C(1) << cell_index(at);
    }
    struct marbles_board *marbles = (struct marbles_board *)board;
    marbles->rules = &marbles_rules;
    marbles->walls = (plan->walls | ~marbles_inner_cells(plan->rows, plan->cols)) & ~taken;
    marbles->red = plan->red;
    marbles->blue = plan->blue;
    marbles->hole = plan->hole;
    marbles->rows = (uint8_t)plan->rows;
    marbles->cols = (uint8_t)plan->cols;

    static const char four_cells[16][5] = {"....", "#...", ".#..", "##..", "..#.", "#.#.",
                                           ".##.", "###.", "...#", "#..#", ".#.#", "##.#",
                                           "..##", "#.##", ".###", "####"};
    memset(marbles->grid, '#', sizeof marbles->grid);
    uint64_t walls = marbles->walls;
    for (int row = 1; row <= MARBLES_INNER; row++, walls >>= MARBLES_INNER) {
        memcpy(&marbles->grid[row][1], four_cells[walls & 15], 4);
        memcpy(&marbles->grid[row][5], four_cells[walls >> 4 & 15], 4);
    }
    marbles->grid[plan->hole.row][plan->hole.col] = 'O';
    return true;
}

struct marbles_plan marbles_plan_of(const ts_board *board) {
    const struct marbles_board *marbles = as_marbles(board);
    return (struct marbles_plan){
        .rows = marbles->rows,
        .cols = marbles->cols,
        .walls = marbles->walls & marbles_inner_cells(marbles->rows, marbles->cols),
        .red = marbles->red,
        .blue = marbles->blue,
        .hole = marbles->hole,
    };
}
