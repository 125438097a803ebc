// Snakes and Ladders: the rules of a roll, for the search in dfs.h.
#include "puzzles/snakes/board.h"
#include "ref/dfs.h"

// A move is the face of the die.
static inline const char *all_moves(void) {
    return "654321";
}

static inline int position_count(const ts_board *board) {
    (void)board;
    return SNAKES_GOAL + 1;
}

static inline enum outcome start(const ts_board *board, int *position) {
    (void)board;
    *position = SNAKES_START;
    return PLAYING;
}

static inline enum outcome make_move(const ts_board *board, int *position, char move) {
    int pips = move - '0';
    if (pips < 1 || pips > SNAKES_DIE || *position + pips > SNAKES_GOAL)
        return NOT_A_MOVE;
    *position = as_snakes(board)->lands[*position + pips];
    return *position == SNAKES_GOAL ? WON : PLAYING;
}

const struct ref snakes_ref = DFS_REF;
