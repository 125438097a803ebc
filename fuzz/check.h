// The check: the one function that decides whether the solvers agree on a board.
#pragma once

#include "api/twinsolve.h"
#include "fuzz/puzzle.h"

enum { KERNELS_MAX = 8, CHECK_BOARDS_MAX = 512 };

enum failure {
    NO_FAILURE,
    TOO_FEW,      // fewer moves than the reference, or a win where there is none
    TOO_MANY,     // more moves than the reference, or no win where there is one
    WRONG_STATUS, // the right number under the wrong ts_status
    BAD_PLAY,     // the right number, with a play that does not win in exactly that many moves
    TWIN_DIFFERS, // a board that must have the same answer has another
};

struct verdict {
    enum failure failure;
    const char *solver;
    bool in_batch;
    int limit;
    int expected, got;
    char play[96];  // the start of a bad play
    ts_board board; // the one that the solver was asked about: a twin or a batch's other member
};

struct contender {
    const char *name;
    ts_workspace *workspace; // NULL when this CPU cannot run the kernel
    const char *lacks;       // and then, the feature that is missing
    bool has_batch;
};

struct checker {
    const struct puzzle *puzzle;
    const struct mutant *mutant; // stands in fast's place, if not NULL
    bool skip_twins;             // for a sweep, which meets the twins as boards in their own right
    struct contender fast;       // as the library dispatches it
    struct contender kernels[KERNELS_MAX];
    int kernel_count;
};

bool checker_open(struct checker *checker, const struct puzzle *puzzle, const struct mutant *mutant,
                  char *error, size_t error_size);
void checker_close(struct checker *checker);

// Checks up to CHECK_BOARDS_MAX boards, and sets `answers` to the reference's for all of them.
// Returns `count` if the solvers agree, else the index of the first board with a verdict.
// The boards form one batch; a lone board is batched with its twins and neighbours.
size_t check(struct checker *checker, const ts_board *boards, size_t count, int *answers,
             struct verdict *verdict);

// Failures with one signature, such as "avx2-batch-too-few", are of the same kind.
enum { SIGNATURE_MAX = 96 };
void verdict_signature(const struct verdict *verdict, char signature[SIGNATURE_MAX]);
