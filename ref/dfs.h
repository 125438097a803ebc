// The reference search: exhaustive depth-first search, allowed one more move at a time.
//
// Each puzzle's file includes this and defines the four functions below. They are not passed as
// pointers, so that the compiler can inline them.
#pragma once

#include "ref/ref.h"

static inline const char *all_moves(void);               // a character each
static inline int position_count(const ts_board *board); // positions are numbered from 0
static inline enum outcome start(const ts_board *board, int *position);
static inline enum outcome make_move(const ts_board *board, int *position, char move);

// Plain DFS with a visited flag. If it meets no win, it has tried every move from every position in
// reach, so no play of any length wins.
static bool meets_a_win(const ts_board *board, int position, bool *visited) {
    visited[position] = true;
    for (const char *move = all_moves(); *move; move++) {
        int next = position;
        enum outcome outcome = make_move(board, &next, *move);
        if (outcome == WON)
            return true;
        if (outcome == PLAYING && !visited[next] && meets_a_win(board, next, visited))
            return true;
    }
    return false;
}

// Depth-limited DFS. `tried` holds, for each position, the most moves that were left when it was
// tried: with no more than that left, trying it again is of no use. With no table, nothing is
// skipped.
static bool wins_within(const ts_board *board, int position, int moves_left, short *tried,
                        char *play) {
    if (tried)
        tried[position] = (short)moves_left;
    for (const char *move = all_moves(); *move; move++) {
        int next = position;
        enum outcome outcome = make_move(board, &next, *move);
        bool is_worth_trying = outcome == PLAYING && moves_left - 1 > (tried ? tried[next] : 0);
        if (outcome == WON ||
            (is_worth_trying && wins_within(board, next, moves_left - 1, tried, play + 1))) {
            *play = *move;
            return true;
        }
    }
    return false;
}

// The same search, to check a claim and not to find a play. It comes back to a position many times,
// so the first time it notes where each move leads.
static bool any_win_within(const ts_board *board, int position, int moves_left, short *tried,
                           int *notes) {
    size_t moves = strlen(all_moves());
    int *after = &notes[moves * (size_t)position];
    for (size_t i = 0; i < moves && tried[position] == 0; i++) {
        int next = position;
        enum outcome outcome = make_move(board, &next, all_moves()[i]);
        if (outcome == WON)
            return true;
        after[i] = outcome == PLAYING ? next : position;
    }
    tried[position] = (short)moves_left;
    for (size_t i = 0; i < moves; i++)
        if (moves_left - 1 > tried[after[i]] &&
            any_win_within(board, after[i], moves_left - 1, tried, notes))
            return true;
    return false;
}

static bool can_win(const ts_board *board, int limit) {
    int first;
    if (start(board, &first) == WON)
        return true;
    if (limit >= rules_of(board)->longest_play) {
        bool visited[position_count(board)];
        memset(visited, 0, sizeof visited);
        return meets_a_win(board, first, visited);
    }

    short tried[position_count(board)];
    int notes[(size_t)position_count(board) * strlen(all_moves())];
    memset(tried, 0, sizeof tried);
    return limit > 0 && any_win_within(board, first, limit, tried, notes);
}

static int solve(const ts_board *board, int limit, enum ref_style style, char *play) {
    int first;
    *play = '\0';
    if (start(board, &first) == WON)
        return 0;
    if (style == REF_SKIP_REPEATS && !can_win(board, NO_LIMIT))
        return NO_WIN;

    short tried[position_count(board)];
    memset(tried, 0, sizeof tried);
    for (int moves = 1; moves <= limit; moves++)
        if (wins_within(board, first, moves, style == REF_LITERAL ? NULL : tried, play)) {
            play[moves] = '\0';
            return moves;
        }
    return NO_WIN;
}

#define DFS_REF                                                                                    \
    { .start = start, .move = make_move, .solve = solve, .can_win = can_win }
