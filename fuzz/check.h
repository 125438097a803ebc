// The check: the one function that decides whether solvers agree with `ref` on a board.
#pragma once

#include "fuzz/solver.h"

enum { CHECK_BATCH_MAX = 512 };

// How much is asked about each board.
enum manner {
    ASK_ALL,     // every question: a replay
    ASK_A_SHARE, // a few, chosen by the board's hash: a campaign, which meets many boards alike
    ASK_IN_BULK, // those about the board itself: a sweep, which meets its relatives in their own
                 // right
};

enum disagreement {
    NO_FAILURE,
    TOO_FEW,      // fewer moves than the reference, or a win where there is none
    TOO_MANY,     // more moves than the reference, or no win where there is one
    WRONG_STATUS, // the right number under the wrong ts_status
    BAD_PLAY,     // the right number, with a play that does not win in exactly that many moves
    EQUIVALENT_DIFFERS, // a board that must have the same answer has another, by `ref` too
};

struct question {
    const struct solver *solver;
    const ts_board *board;
    int answer; // the right one with no limit
    int limit;
    bool with_play, in_batch;
};

struct verdict {
    int answer; // the reference's, with no limit
    enum disagreement failure;
    // If there is a failure. The question's board may be a relative of the one that was checked,
    // which lasts until the next check.
    struct question question;
    int got;
    int calls_between; // if it was right at first, and wrong after so many calls on another board
    char play[96];     // the start of a bad play
};

struct checker {
    const struct puzzle *puzzle;
    enum manner manner;
    struct solver *solvers;
    int solver_count;
    struct solver ref, literal;
    ts_board *equivalent, *neighbours[2];
};

// `choices` has one of solver_find()'s on each line. If it is NULL or empty, they are the kernels
// that this CPU runs. The heartbeat may be NULL. On failure returns NULL and writes the cause.
struct checker *checker_new(const struct puzzle *puzzle, const char *choices, enum manner manner,
                            struct heartbeat *heartbeat, char *error, size_t error_size);
void checker_free(struct checker *checker);

// Every choice in it follows from the board, so a board that fails once fails each time, unless a
// solver remembers its earlier calls.
struct verdict check(struct checker *checker, const ts_board *board);

// Puts up to CHECK_BATCH_MAX boards, whose answers are known, through each solver's batch path.
// Returns `count`, or the index of the board that the verdict is about.
size_t check_batch(struct checker *checker, const ts_board *const *boards, const int *answers,
                   size_t count, struct verdict *verdict);

// Whether the solver offers an answer to this.
bool is_offered(const struct question *question);
