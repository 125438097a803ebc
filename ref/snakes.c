// Snakes and Ladders, by trying every sequence of rolls.
#include "ref/ref.h"

static union position start(const ts_board *board) {
    (void)board;
    return (union position){.square = SNAKES_START};
}

// A move is the face of the die, '1' to '6'.
static inline enum outcome roll(const ts_board *board, union position *at, char face) {
    int pips = face - '0';
    if (pips < 1 || pips > SNAKES_DIE || at->square + pips > SNAKES_GOAL)
        return NOT_A_MOVE;
    at->square = board->snakes.lands[at->square + pips];
    return at->square == SNAKES_GOAL ? WON : PLAYING;
}

struct search {
    const ts_board *board;
    enum ref_style style;
    bool met_new_square;
    int tried[SNAKES_GOAL + 1]; // 0 if never met, else 1 + the most rolls that were left there
};

static inline bool is_repeat(struct search *search, union position at, int rolls_left) {
    int *tried = &search->tried[at.square];
    if (search->style == REF_SKIP_REPEATS && *tried > rolls_left)
        return true;
    if (*tried == 0)
        search->met_new_square = true;
    *tried = 1 + rolls_left;
    return false;
}

static bool can_win(struct search *search, union position at, int rolls_left, char *play) {
    if (rolls_left == 0)
        return false;
    for (char face = '6'; face >= '1'; face--) {
        union position next = at;
        enum outcome outcome = roll(search->board, &next, face);
        if (outcome == WON || (outcome == PLAYING && !is_repeat(search, next, rolls_left - 1) &&
                               can_win(search, next, rolls_left - 1, play + 1))) {
            *play = face;
            return true;
        }
    }
    return false;
}

static int solve(const ts_board *board, int limit, enum ref_style style, char *play) {
    struct search search = {.board = board, .style = style};
    for (int rolls = 1; rolls <= limit; rolls++) {
        search.met_new_square = false;
        if (can_win(&search, start(board), rolls, play)) {
            play[rolls] = '\0';
            return rolls;
        }
        // One more roll met no new square, so every roll from every square in reach was tried.
        if (!search.met_new_square)
            break;
    }
    return NO_WIN;
}

const struct ref snakes_ref = {.start = start, .move = roll, .solve = solve};
