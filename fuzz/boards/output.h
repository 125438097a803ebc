// From the fewest moves to what a problem prints.
#pragma once

#include "fuzz/boards/answer.h"

// The number that the problem prints, given what a solver found at the problem's limit.
static inline int printed_number(const struct problem *problem, int moves) {
    return problem->form == PRINT_POSSIBLE ? moves != NO_WIN : moves;
}

// The same, given the fewest moves with no limit.
static inline int right_number(const struct problem *problem, int answer) {
    return printed_number(problem, within(answer, problem->limit));
}

// The problem's whole output, given what a solver found at the problem's limit.
void print_output(FILE *out, const struct problem *problem, const ts_board *board, int moves,
                  const char *play);
// The same as text to be freed, for a board whose answer with no limit is known.
char *right_output(const struct problem *problem, const ts_board *board, int answer);
// Whether the problem prints the same for this answer as for no win, as it does past a limit.
bool prints_as_no_win(const struct problem *problem, const ts_board *board, int answer);

static inline bool planted_bug_applies(const struct puzzle *puzzle, const struct planted_bug *bug,
                                       const struct problem *problem) {
    ptrdiff_t place = problem - puzzle->problems;
    return place >= (ptrdiff_t)(CHAR_BIT * sizeof bug->harmless_in) ||
           !(bug->harmless_in >> place & 1);
}

// The number that a planted bug prints for the problem.
int planted_bug_number(const struct planted_bug *bug, const struct problem *problem,
                       const ts_board *board);
