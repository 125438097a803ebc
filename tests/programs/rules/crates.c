// Sokoban, as levels are published: spaces, lines of any length, and no sizes.
#include <twinsolve_puzzle.h>

enum { SIDE = 9, MOST_BOXES = 3 };

struct ts_position {
    unsigned char player, boxes[MOST_BOXES]; // cells, from 1; the boxes are in falling order
};

struct ts_puzzle {
    int rows;
    char grid[SIDE][SIDE];
    struct ts_position first;
};

TS_PUZZLE("LRUD");

static void sort(unsigned char *boxes) {
    for (int i = 0; i < MOST_BOXES * MOST_BOXES; i++) {
        unsigned char *pair = &boxes[i % (MOST_BOXES - 1)], left = pair[0];
        if (left < pair[1])
            pair[0] = pair[1], pair[1] = left;
    }
}

void ts_puzzle_format(ts_format *format, struct ts_puzzle *board) {
    int players = 0, boxes = 0, goals = 0;
    for (; ts_more(format, board->rows, 1, SIDE, "", ""); board->rows++)
        for (int col = 0; ts_more(format, col, 1, SIDE, "", "\n"); col++) {
            ts_char(format, &board->grid[board->rows][col], " #$.*@+");
            char cell = board->grid[board->rows][col];
            if (cell == '@' || cell == '+')
                players++, board->first.player = 1 + SIDE * board->rows + col;
            if (cell == '$' || cell == '*') {
                ts_require(format, boxes < MOST_BOXES, "there are at most 3 boxes");
                board->first.boxes[boxes++] = 1 + SIDE * board->rows + col;
            }
            goals += cell == '.' || cell == '*' || cell == '+';
        }
    ts_require(format, players == 1 && boxes > 0 && boxes == goals,
               "one player, and a goal for each box");
    sort(board->first.boxes);
}

static char cell_at(const struct ts_puzzle *board, int cell) {
    return board->grid[(cell - 1) / SIDE][(cell - 1) % SIDE];
}

// 0 if that is no floor.
static int step(const struct ts_puzzle *board, int cell, char move) {
    int row = (cell - 1) / SIDE + (move == 'D') - (move == 'U');
    int col = (cell - 1) % SIDE + (move == 'R') - (move == 'L');
    bool is_inside = row >= 0 && row < SIDE && col >= 0 && col < SIDE;
    return is_inside && board->grid[row][col] && board->grid[row][col] != '#' ? 1 + SIDE * row + col
                                                                              : 0;
}

static unsigned char *box_at(struct ts_position *at, int cell) {
    for (int i = 0; i < MOST_BOXES; i++)
        if (at->boxes[i] == cell)
            return &at->boxes[i];
    return NULL;
}

static ts_outcome outcome_at(const struct ts_puzzle *board, const struct ts_position *at) {
    for (int i = 0; i < MOST_BOXES && at->boxes[i]; i++) {
        char cell = cell_at(board, at->boxes[i]);
        if (cell != '.' && cell != '*' && cell != '+')
            return TS_PLAYING;
    }
    return TS_WON;
}

ts_outcome ts_puzzle_start(const struct ts_puzzle *board, struct ts_position *at) {
    *at = board->first;
    return outcome_at(board, at);
}

ts_outcome ts_puzzle_move(const struct ts_puzzle *board, struct ts_position *at, char move) {
    if (!(at->player = step(board, at->player, move)))
        return TS_LOST;
    unsigned char *box = box_at(at, at->player);
    if (!box)
        return TS_PLAYING;
    int beyond = step(board, *box, move);
    if (!beyond || box_at(at, beyond))
        return TS_LOST;
    *box = beyond;
    sort(at->boxes);
    return outcome_at(board, at);
}
