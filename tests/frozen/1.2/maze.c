// Walk from the top left of a grid to its bottom right, through at most one wall.
#include <twinsolve_puzzle.h>

struct ts_puzzle {
    int rows, cols;
    char grid[20][20]; // '0' is open, and '1' is a wall
};

struct ts_position {
    int row, col, walls_broken;
};

TS_PUZZLE("LRUD");

void ts_puzzle_format(ts_format *format, struct ts_puzzle *board) {
    ts_int(format, &board->rows, 1, 20);
    ts_text(format, " ");
    ts_int(format, &board->cols, 1, 20);
    ts_text(format, "\n");
    for (int r = 0; r < board->rows; r++) {
        for (int c = 0; c < board->cols; c++) {
            bool is_corner = (r == 0 && c == 0) || (r == board->rows - 1 && c == board->cols - 1);
            ts_char(format, &board->grid[r][c], is_corner ? "0" : "01");
        }
        ts_text(format, "\n");
    }
}

static ts_outcome outcome_at(const struct ts_puzzle *board, const struct ts_position *at) {
    return at->row == board->rows - 1 && at->col == board->cols - 1 ? TS_WON : TS_PLAYING;
}

ts_outcome ts_puzzle_start(const struct ts_puzzle *board, struct ts_position *at) {
    return outcome_at(board, at); // *at starts as zeros, which is the top left
}

ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct ts_position *at, char move) {
    at->row += (move == 'D') - (move == 'U');
    at->col += (move == 'R') - (move == 'L');
    if (at->row < 0 || at->row >= board->rows || at->col < 0 || at->col >= board->cols)
        return TS_LOST;
    if (board->grid[at->row][at->col] == '1' && ++at->walls_broken > 1)
        return TS_LOST;
    return outcome_at(board, at);
}

// The problem counts cells, the first included, and not moves.
void ts_puzzle_print(FILE *out, const struct ts_puzzle *board, int moves) {
    (void)board;
    fprintf(out, "%d\n", moves == -1 ? -1 : moves + 1);
}
