// Doubling: the rules of a move, for the search in dfs.h.
#include "puzzles/doubling/board.h"
#include "ref/dfs.h"

static inline const char *all_moves(void) {
    return "+*";
}

static inline int position_count(const ts_board *board) {
    (void)board;
    return DOUBLING_MAX + 1;
}

static inline enum outcome start(const ts_board *board, int *position) {
    *position = as_doubling(board)->from;
    return *position == as_doubling(board)->to ? WON : PLAYING;
}

static inline enum outcome make_move(const ts_board *board, int *position, char move) {
    if (move != '+' && move != '*')
        return NOT_A_MOVE;
    *position = move == '+' ? *position + 1 : *position * 2;
    if (*position > as_doubling(board)->to)
        return LOST;
    return *position == as_doubling(board)->to ? WON : PLAYING;
}

const struct ref doubling_ref = DFS_REF;
