// Marble Escape, by trying every sequence of tilts.
#include "ref/ref.h"

static union position start(const ts_board *board) {
    return (union position){.marbles = {board->marbles.red, board->marbles.blue}};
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

// A move is 'L', 'R', 'U' or 'D'.
static inline enum outcome tilt(const ts_board *board, union position *at, char direction) {
    int down = (direction == 'D') - (direction == 'U');
    int right = (direction == 'R') - (direction == 'L');
    if (down == 0 && right == 0)
        return NOT_A_MOVE;
    struct marble red = {at->marbles.red.row, at->marbles.red.col, false};
    struct marble blue = {at->marbles.blue.row, at->marbles.blue.col, false};
    while (step(&board->marbles, &red, blue, down, right) ||
           step(&board->marbles, &blue, red, down, right))
        continue;
    at->marbles.red = cell_at(red.row, red.col);
    at->marbles.blue = cell_at(blue.row, blue.col);
    return blue.fell ? LOST : red.fell ? WON : PLAYING;
}

struct search {
    const ts_board *board;
    enum ref_style style;
    bool met_new_position;
    // By red's cell and blue's: 0 if never met, else 1 + the most tilts that were left there.
    short tried[MARBLES_INNER * MARBLES_INNER][MARBLES_INNER * MARBLES_INNER];
};

static inline bool is_repeat(struct search *search, union position at, int tilts_left) {
    short *tried = &search->tried[cell_index(at.marbles.red)][cell_index(at.marbles.blue)];
    if (search->style == REF_SKIP_REPEATS && *tried > tilts_left)
        return true;
    if (*tried == 0)
        search->met_new_position = true;
    *tried = (short)(1 + tilts_left);
    return false;
}

static bool can_win(struct search *search, union position at, int tilts_left, char *play) {
    if (tilts_left == 0)
        return false;
    for (int i = 0; i < 4; i++) {
        char direction = "LRUD"[i];
        union position next = at;
        enum outcome outcome = tilt(search->board, &next, direction);
        if (outcome == WON || (outcome == PLAYING && !is_repeat(search, next, tilts_left - 1) &&
                               can_win(search, next, tilts_left - 1, play + 1))) {
            *play = direction;
            return true;
        }
    }
    return false;
}

static int solve(const ts_board *board, int limit, enum ref_style style, char *play) {
    struct search search = {.board = board, .style = style};
    for (int tilts = 1; tilts <= limit; tilts++) {
        search.met_new_position = false;
        if (can_win(&search, start(board), tilts, play)) {
            play[tilts] = '\0';
            return tilts;
        }
        // One more tilt met no new position, so every tilt from every position in reach was tried.
        if (!search.met_new_position)
            break;
    }
    return NO_WIN;
}

const struct ref marbles_ref = {.start = start, .move = tilt, .solve = solve};
