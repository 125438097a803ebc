// Slide the tiles of a tray of two rows until they stand in order, with the gap, 0, last.
#include <twinsolve_puzzle.h>

#include <string.h>

struct ts_puzzle {
    int cols;
    char tiles[8]; // the first row, then the second
};

struct ts_position {
    char tiles[8];
};

TS_PUZZLE("LRUD"); // where the gap goes

void ts_puzzle_format(ts_format *format, struct ts_puzzle *board) {
    ts_int(format, &board->cols, 2, 4);
    ts_text(format, "\n");
    char digits[9] = "01234567";
    int count = 2 * board->cols;
    digits[count] = '\0';
    ts_pieces(format, digits);
    for (int i = 0; i < count; i++) {
        ts_char(format, &board->tiles[i], digits);
        ts_text(format, (i + 1) % board->cols ? " " : "\n");
    }
}

static ts_outcome outcome_at(const struct ts_puzzle *board, const struct ts_position *at) {
    return memcmp(at->tiles, "1234567", 2 * (size_t)board->cols - 1) == 0 ? TS_WON : TS_PLAYING;
}

ts_outcome ts_puzzle_start(const struct ts_puzzle *board, struct ts_position *at) {
    memcpy(at->tiles, board->tiles, sizeof at->tiles);
    return outcome_at(board, at);
}

ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct ts_position *at, char move) {
    int gap = 0;
    while (at->tiles[gap] != '0')
        gap++;
    int row = gap / board->cols + (move == 'D') - (move == 'U');
    int col = gap % board->cols + (move == 'R') - (move == 'L');
    if (row < 0 || row > 1 || col < 0 || col >= board->cols)
        return TS_LOST;
    at->tiles[gap] = at->tiles[row * board->cols + col];
    at->tiles[row * board->cols + col] = '0';
    return outcome_at(board, at);
}
