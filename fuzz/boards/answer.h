// From the fewest moves to what a problem prints, and from a play to where it leads.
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

// The number that the problem prints, given what a solver found at the problem's limit.
static inline int printed_number(const struct problem *problem, int moves) {
    return problem->form == PRINT_POSSIBLE ? moves != NO_WIN : moves;
}

// The same, given the fewest moves with no limit.
static inline int right_number(const struct problem *problem, int answer) {
    return printed_number(problem, within(answer, problem->limit));
}

// Bytes that hold any play of the puzzle.
static inline size_t play_size(const struct rules *rules) {
    return (size_t)rules->longest_play + 1;
}

// The problem's whole output, given what a solver found at the problem's limit.
void print_output(FILE *out, const struct problem *problem, const ts_board *board, int moves,
                  const char *play);
// The same as text to be freed, for a board whose answer with no limit is known.
char *right_output(const struct problem *problem, const ts_board *board, int answer);
// Whether the problem prints the same for this answer as for no win, as it does past a limit.
bool prints_as_no_win(const struct problem *problem, const ts_board *board, int answer);

// Makes the moves with the reference's move function, until they run out or the game ends.
// A character that is no move is not counted in the trail's length. `positions` is NULL, or has
// room for one more than the play has characters.
struct trail follow_play(const ts_board *board, const char *play, int *positions);
// Whether the play wins in exactly this many moves, and ends there.
bool play_wins_in(const ts_board *board, const char *play, int moves);
// Such as "The play fails at tilt 2 (R), which loses the game.", or "" if it wins in so many moves.
void usual_explain_play(const ts_board *board, const char *play, int moves, char *cause,
                        size_t room);

// A move a line. Of a very long play, only the two ends.
void usual_list_moves(FILE *out, const ts_board *board, const char *play);
// Whether the move, counted from 0, is among so many that are shown. Prints the gap between the
// ends.
enum { MOVES_SHOWN = 60 };
bool is_move_listed(FILE *out, int move, int length, int shown);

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

static inline bool planted_bug_applies(const struct puzzle *puzzle, const struct planted_bug *bug,
                                       const struct problem *problem) {
    ptrdiff_t place = problem - puzzle->problems;
    return place >= (ptrdiff_t)(CHAR_BIT * sizeof bug->harmless_in) ||
           !(bug->harmless_in >> place & 1);
}

// The number that a planted bug prints for the problem.
int planted_bug_number(const struct planted_bug *bug, const struct problem *problem,
                       const ts_board *board);
