// Marble Escape: the rules of a tilt, for the search in dfs.h.
#include "puzzles/marbles/board.h"
#include "ref/dfs.h"

static inline const char *all_moves(void) {
    return "LRUD";
}

static inline int position_count(const ts_board *board) {
    int cells_in_use = (as_marbles(board)->rows - 2) * MARBLES_INNER;
    return cells_in_use * MARBLES_CELLS;
}

static inline enum outcome start(const ts_board *board, int *position) {
    *position = marbles_position_number(as_marbles(board)->red, as_marbles(board)->blue);
    return PLAYING;
}

struct marble {
    int row, col;
    bool fell;
};

// Rolls a marble one cell, if it can.
static inline bool step(const struct marbles_board *board, struct marble *marble,
                        struct marble other, int down, int right) {
    int row = marble->row + down;
    int col = marble->col + right;
    if (marble->fell || board->grid[row][col] == '#')
        return false;
    if (row == other.row && col == other.col && !other.fell)
        return false;
    *marble = (struct marble){row, col, .fell = board->grid[row][col] == 'O'};
    return true;
}

static inline enum outcome make_move(const ts_board *board, int *position, char move) {
    int down = (move == 'D') - (move == 'U');
    int right = (move == 'R') - (move == 'L');
    if (down == 0 && right == 0)
        return NOT_A_MOVE;

    struct marbles_position at = marbles_position_at(*position);
    struct marble red = {at.red.row, at.red.col, false};
    struct marble blue = {at.blue.row, at.blue.col, false};
    while (step(as_marbles(board), &red, blue, down, right) ||
           step(as_marbles(board), &blue, red, down, right))
        continue;

    *position = marbles_position_number(cell_at(red.row, red.col), cell_at(blue.row, blue.col));
    if (blue.fell)
        return LOST;
    return red.fell ? WON : PLAYING;
}

const struct ref marbles_ref = {start, make_move, solve};
