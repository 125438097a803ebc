// A board's answer: its fewest moves, by a solver that is trusted.
#pragma once

#include "fuzz/boards/budget.h"

static inline int within(int answer, int limit) {
    return answer <= limit ? answer : NO_WIN;
}

enum { ANSWER_BINS = 512 };

// Bin 0 is "no win", and the last bin holds every longer answer.
static inline int answer_bin(int answer) {
    return smaller(answer + 1, ANSWER_BINS - 1);
}

// Bytes that hold any play of the puzzle.
static inline size_t play_size(const struct rules *rules) {
    return (size_t)rules->longest_play + 1;
}

// The answer with no limit, by the solver that has the last word. That is usually `ref`.
static inline int fewest_moves(const ts_board *board) {
    return puzzle_of(board)->fewest_moves(board);
}

// The same by the quickest solver that may stand in for it, which is usually `textbook`.
static inline int quick_answer(const ts_board *board) {
    return puzzle_of(board)->quick_answer(board);
}

// Each holds such an answer against fewest_moves(), and ends the process if they differ.
void confirm_answer(const ts_board *board, int answer);
int spot_check(const ts_board *board, int answer); // on a share of the boards; returns the answer
int spot_checked_answer(const ts_board *board);    // the same, with quick_answer()

int usual_best_play(const ts_board *board, char *play); // returns the answer
int usual_fewest_moves(const ts_board *board);
