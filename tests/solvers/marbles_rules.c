// Marble Escape as a user's own puzzle. With GIVES_UP_AFTER it is a wrong solver of itself too.
#include <twinsolve_puzzle.h>

struct ts_position {
    int red, blue; // 10 * row + col
};

struct ts_puzzle {
    int rows, cols;
    char cells[100];
    struct ts_position first;
};

TS_PUZZLE("LRUD");

void ts_puzzle_format(ts_format *format, struct ts_puzzle *board) {
    ts_int(format, &board->rows, 3, 10);
    ts_text(format, " ");
    ts_int(format, &board->cols, 3, 10);
    ts_text(format, "\n");
    ts_pieces(format, "RBO");
    for (int r = 0; r < board->rows; r++) {
        for (int c = 0; c < board->cols; c++) {
            bool is_inner = r % (board->rows - 1) && c % (board->cols - 1);
            char *cell = &board->cells[10 * r + c];
            ts_char(format, cell, is_inner ? ".#RBO" : "#");
            if (*cell == 'R' || *cell == 'B')
                *(*cell == 'R' ? &board->first.red : &board->first.blue) = 10 * r + c;
        }
        ts_text(format, "\n");
    }
}

ts_outcome ts_puzzle_start(const struct ts_puzzle *board, struct ts_position *at) {
    *at = board->first;
    return TS_PLAYING;
}

// A marble that has fallen is at 0, which is in nobody's way.
static int roll(const struct ts_puzzle *board, int marble, int other, int step) {
    while (marble && board->cells[marble + step] != '#' && marble + step != other)
        marble = board->cells[marble + step] == 'O' ? 0 : marble + step;
    return marble;
}

ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct ts_position *at, char move) {
    int step = move == 'L' ? -1 : move == 'R' ? 1 : move == 'U' ? -10 : 10;
    at->red = roll(board, at->red, at->blue, step);
    at->blue = roll(board, at->blue, at->red, step);
    at->red = roll(board, at->red, at->blue, step);
    return !at->blue ? TS_LOST : !at->red ? TS_WON : TS_PLAYING;
}

#ifdef GIVES_UP_AFTER
int ts_puzzle_fewest(const struct ts_puzzle *board) {
    char tilts[100][100] = {{0}};
    struct ts_position queue[64 * 64];
    queue[0] = board->first;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int way = 0; way < 4; way++) {
            struct ts_position at = queue[head];
            int made = head ? tilts[at.red][at.blue] + 1 : 1;
            ts_outcome outcome = ts_puzzle_move(board, &at, "LRUD"[way]);
            if (outcome == TS_WON)
                return made;
            if (outcome == TS_PLAYING && made < GIVES_UP_AFTER && !tilts[at.red][at.blue]) {
                tilts[at.red][at.blue] = (char)made;
                queue[tail++] = at;
            }
        }
    return -1;
}
#endif
