// Cross a grid from its top left to its bottom right. Each cell that you enter takes its toll.
#include <twinsolve_puzzle.h>

struct ts_puzzle {
    int rows, cols;
    char tolls[6][6]; // digits
};

struct ts_position {
    int row, col;
};

TS_PUZZLE("LRUD", .cases = 5);

void ts_puzzle_format(ts_format *format, struct ts_puzzle *board) {
    ts_int(format, &board->rows, 1, 6);
    ts_text(format, " ");
    ts_int(format, &board->cols, 1, 6);
    ts_text(format, "\n");
    for (int r = 0; r < board->rows; r++) {
        for (int c = 0; c < board->cols; c++)
            ts_char(format, &board->tolls[r][c], "0123456789");
        ts_text(format, "\n");
    }
}

static ts_outcome outcome_at(const struct ts_puzzle *board, const struct ts_position *at) {
    if (at->row < 0 || at->row >= board->rows || at->col < 0 || at->col >= board->cols)
        return TS_LOST;
    return at->row == board->rows - 1 && at->col == board->cols - 1 ? TS_WON : TS_PLAYING;
}

ts_outcome ts_puzzle_start(const struct ts_puzzle *board, struct ts_position *at) {
    return outcome_at(board, at);
}

ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct ts_position *at, char move) {
    at->row += (move == 'D') - (move == 'U');
    at->col += (move == 'R') - (move == 'L');
    return outcome_at(board, at);
}

int ts_puzzle_cost(const struct ts_puzzle *board, const struct ts_position *from, char move,
                   const struct ts_position *to) {
    (void)from, (void)move;
    return board->tolls[to->row][to->col] - '0';
}
