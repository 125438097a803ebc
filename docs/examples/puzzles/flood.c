// Water spreads from each spring (~) to the land (.) beside it, a cell a day, and not over rock
// (#). After how many days is all the land under water? -1 if it never is.
#include <twinsolve_puzzle.h>

struct ts_puzzle {
    int rows, cols, rocks;
    char grid[1000][1000];
};

struct ts_position {
    int row, col;
};

TS_PUZZLE("LRUD", .seconds = 1);

void ts_puzzle_format(ts_format *format, struct ts_puzzle *board) {
    ts_int(format, &board->rows, 1, 1000);
    ts_text(format, " ");
    ts_int(format, &board->cols, 1, 1000);
    ts_text(format, "\n");
    board->rocks = 0;
    for (int r = 0; r < board->rows; r++) {
        for (int c = 0; c < board->cols; c++) {
            ts_char(format, &board->grid[r][c], ".#~");
            board->rocks += board->grid[r][c] == '#';
        }
        ts_text(format, "\n");
    }
    ts_require(format, board->rocks < board->rows * board->cols, "some cell is not rock");
}

int ts_puzzle_starts(const struct ts_puzzle *board) {
    return board->rows * board->cols;
}

ts_outcome ts_puzzle_nth_start(const struct ts_puzzle *board, struct ts_position *at, int n) {
    at->row = n / board->cols;
    at->col = n % board->cols;
    return board->grid[at->row][at->col] == '~' ? TS_PLAYING : TS_LOST;
}

// Nothing wins here, so the search goes on until the water has stopped.
ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct ts_position *at, char move) {
    at->row += (move == 'D') - (move == 'U');
    at->col += (move == 'R') - (move == 'L');
    if (at->row < 0 || at->row >= board->rows || at->col < 0 || at->col >= board->cols)
        return TS_LOST;
    return board->grid[at->row][at->col] == '#' ? TS_LOST : TS_PLAYING;
}

int ts_puzzle_if_no_win(const struct ts_puzzle *board, int farthest, int reached) {
    return reached + board->rocks == board->rows * board->cols ? farthest : -1;
}
