// From the fewest moves to what a problem prints, and from a play to where it leads.
#pragma once

#include "fuzz/puzzle.h"

static inline int within(int answer, int limit) {
    return answer <= limit ? answer : NO_WIN;
}

enum { ANSWER_BINS = 128 };

// Bin 0 is "no win", and the last bin holds every longer answer.
static inline int answer_bin(int answer) {
    return smaller(answer + 1, ANSWER_BINS - 1);
}

// The number that the problem prints, given what a solver found at the problem's limit.
static inline int printed_number(const struct problem *problem, int moves) {
    return problem->form == PRINT_POSSIBLE ? moves != NO_WIN : moves;
}

enum { OUTPUT_MAX = PLAY_MAX + 16 };

// The problem's whole output, with its last newline. Returns its length.
size_t format_output(const struct problem *problem, int moves, const char *play,
                     char output[OUTPUT_MAX]);

// The same for the reference's answer.
size_t right_output(const struct puzzle *puzzle, const struct problem *problem,
                    const ts_board *board, char output[OUTPUT_MAX]);

// Makes the moves with the reference's move function, until they run out or the game ends.
// A character that is no move is not counted in the trail's length.
void follow_play(const struct puzzle *puzzle, const ts_board *board, const char *play,
                 struct trail *trail);

// The reference's answer with no limit, and the trail of its play (empty if there is none).
int best_trail(const struct puzzle *puzzle, const ts_board *board, struct trail *trail);
int ref_answer(const struct puzzle *puzzle, const ts_board *board);

static inline bool mutant_applies(const struct puzzle *puzzle, const struct mutant *mutant,
                                  const struct problem *problem) {
    return !(mutant->harmless_in >> (problem - puzzle->problems) & 1);
}

// The number that a planted bug prints for the problem.
int mutant_number(const struct puzzle *puzzle, const struct mutant *mutant,
                  const struct problem *problem, const ts_board *board);
