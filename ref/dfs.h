// The reference search: exhaustive depth-first search, allowed one more move at a time.
//
// Each puzzle's file, such as marbles.c, includes this and defines the four functions below. A
// *play* is a sequence of moves. The loops over the moves are unrolled only for speed, since `ref`
// takes much of the check's time.
#pragma once

#include "ref/ref.h"

static inline const char *all_moves(void);               // a character each
static inline int position_count(const ts_board *board); // positions are numbered from 0
static inline enum outcome start(const ts_board *board, int *position);
static inline enum outcome make_move(const ts_board *board, int *position, char move);

// Depth-limited DFS. `tried` holds, for each position, the most moves that were left when it was
// tried: with no more than that left, trying it again is of no use. With no table, nothing is
// skipped, and a play of 20 moves takes years.
static bool wins_within(const ts_board *board, int position, int moves_left, short *tried,
                        char *play) {
    if (tried)
        tried[position] = (short)moves_left;
#pragma GCC unroll 6
    for (size_t i = 0; i < strlen(all_moves()); i++) {
        char move = all_moves()[i];
        int next = position;
        enum outcome outcome = make_move(board, &next, move);
        bool is_worth_trying = outcome == PLAYING && moves_left - 1 > (tried ? tried[next] : 0);
        if (outcome == WON ||
            (is_worth_trying && wins_within(board, next, moves_left - 1, tried, play + 1))) {
            *play = move;
            return true;
        }
    }
    return false;
}

// Plain DFS with a visited flag. If it meets no win, it has tried every move from every position in
// reach, so no play of any length wins.
static bool meets_a_win(const ts_board *board, int position, bool *visited) {
    visited[position] = true;
#pragma GCC unroll 6
    for (size_t i = 0; i < strlen(all_moves()); i++) {
        char move = all_moves()[i];
        int next = position;
        enum outcome outcome = make_move(board, &next, move);
        if (outcome == WON)
            return true;
        if (outcome == PLAYING && !visited[next] && meets_a_win(board, next, visited))
            return true;
    }
    return false;
}

// One move, then two, and so on, so the first win is a shortest one.
static int deepen(const ts_board *board, int first, int limit, enum ref_style style, char *play) {
    short tried[position_count(board)];
    memset(tried, 0, sizeof tried);
    for (int moves = 1; moves <= limit; moves++)
        if (wins_within(board, first, moves, style == REF_LITERAL ? NULL : tried, play)) {
            play[moves] = '\0';
            return moves;
        }
    return NO_WIN;
}

static int solve(const ts_board *board, int limit, enum ref_style style, char *play) {
    int first;
    *play = '\0';
    enum outcome at_start = start(board, &first);
    if (at_start != PLAYING)
        return at_start == WON ? 0 : NO_WIN;

    bool visited[position_count(board)];
    memset(visited, 0, sizeof visited);
    if (style == REF_SKIP_REPEATS && !meets_a_win(board, first, visited))
        return NO_WIN;
    return deepen(board, first, limit, style, play);
}
