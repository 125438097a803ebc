// A board as twinsolve_solver.h has it.
#include "api/twinsolve_solver.h"
#include "fuzz/puzzles/marbles/marbles.h"

static ts_cell export_cell(struct cell cell) {
    return (ts_cell){cell.row, cell.col};
}

static void export_board(const ts_board *any, void *exported, struct blocks *blocks) {
    const struct marbles_board *board = as_marbles(any);
    char rows[MARBLES_MAX_SIDE][MARBLES_MAX_SIDE + 1] = {{0}};
    for (int row = 0; row < board->rows; row++)
        memcpy(rows[row], board->grid[row], board->cols);
    rows[board->red.row][board->red.col] = 'R';
    rows[board->blue.row][board->blue.col] = 'B';
    const char *grid[MARBLES_MAX_SIDE];
    for (int row = 0; row < board->rows; row++)
        grid[row] = export_block(blocks, rows[row], board->cols + 1U);

    *(ts_marbles *)exported = (ts_marbles){
        .rows = board->rows,
        .cols = board->cols,
        .grid = export_block(blocks, grid, board->rows * sizeof *grid),
        .red = export_cell(board->red),
        .blue = export_cell(board->blue),
        .hole = export_cell(board->hole),
        .walls = board->walls,
    };
}

const struct external_interface marbles_external = {
    .header = "twinsolve_solver.h",
    .board_type = "ts_marbles",
    .functions = {"ts_marbles_fewest", "ts_marbles_play", "ts_marbles_batch"},
    .board_size = sizeof(ts_marbles),
    .export_board = export_board,
};
