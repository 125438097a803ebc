// A board as twinsolve_solver.h has it.
#include "api/twinsolve_solver.h"
#include "fuzz/allocate.h"
#include "fuzz/marbles/marbles.h"

static ts_cell export_cell(struct cell cell) {
    return (ts_cell){cell.row, cell.col};
}

static void *export_board(const ts_board *any) {
    const struct marbles_board *board = as_marbles(any);
    char **grid = must_allocate(board->rows, sizeof *grid);
    for (int row = 0; row < board->rows; row++)
        grid[row] = memcpy(must_allocate(board->cols + 1U, 1), board->grid[row], board->cols);
    grid[board->red.row][board->red.col] = 'R';
    grid[board->blue.row][board->blue.col] = 'B';

    ts_marbles *exported = must_allocate(1, sizeof *exported);
    *exported = (ts_marbles){
        .rows = board->rows,
        .cols = board->cols,
        .grid = (const char *const *)grid,
        .red = export_cell(board->red),
        .blue = export_cell(board->blue),
        .hole = export_cell(board->hole),
        .walls = board->walls,
    };
    return exported;
}

static void free_board(void *memory) {
    ts_marbles *exported = memory;
    for (int row = 0; row < exported->rows; row++)
        free((void *)exported->grid[row]);
    free((void *)exported->grid);
    free(exported);
}

const struct outside_interface marbles_outside = {
    .fewest = "ts_marbles_fewest",
    .play = "ts_marbles_play",
    .board_type = "ts_marbles",
    .export_board = export_board,
    .free_board = free_board,
};
