// The one slot for whatever is under test. A kernel, a planted bug and a file from outside are all
// solvers: each says what it offers, and all are called in the same way, through ts_solve().
#pragma once

#include "fuzz/heartbeat.h"
#include "fuzz/puzzle.h"

enum solver_kind { KERNEL, EMULATED_KERNEL, BASELINE, PLANTED_BUG, INJECTED_FAULT, OUTSIDE_SOLVER };

// The limits at which a solver is worth asking.
enum offer { NEVER, AT_NO_LIMIT, AT_PROBLEM_LIMITS, AT_ANY_LIMIT };

enum {
    SOLVER_NAME_SIZE = 256,    // holds any file's name
    OUTSIDE_PLAY_BYTES = 4097, // as twinsolve_solver.h promises
};

#define EMULATED_SUFFIX "-emulated"
// The module that holds the emulated kernels.
#define ENV_EMULATED "TWINSOLVE_EMULATED"

struct solver {
    const struct puzzle *puzzle;
    char name[SOLVER_NAME_SIZE];
    enum solver_kind kind;
    enum offer counts, plays; // it offers a batch if its code has one
    bool takes_only_legal_boards;
    bool is_asked_briefly; // only about the board itself, with no limit

    struct kernel code; // if it asks for no scratch memory, it is given this struct instead
    int mistake;        // of a planted bug or an injected fault
    int (*outside_fewest)(const void *board);
    int (*outside_play)(const void *board, int limit, char *play);

    // Set by solver_open(), after which the struct must stay where it is.
    ts_workspace *workspace;
    struct heartbeat *heartbeat; // or NULL
    int place;                   // as the heartbeat gives it
};

// The registry of a puzzle's own solvers: its kernels, `ref`, `literal`, `textbook`, its planted
// bugs and the injected faults. False past the last.
bool solver_at(const struct puzzle *puzzle, int index, struct solver *solver);

// `choice` is a name in the registry, "fast", KERNEL-emulated, or the path of a module NAME.so that
// was built from an outside solver. On failure writes the cause.
bool solver_find(const struct puzzle *puzzle, const char *choice, struct solver *solver,
                 char *error, size_t error_size);

bool solver_open(struct solver *solver); // false if memory runs out
void solver_close(struct solver *solver);

static inline bool solver_takes(const struct solver *solver, const ts_board *board) {
    return !solver->takes_only_legal_boards || rules_of(board)->is_legal(board);
}

// The only place where the library's TS_NO_LIMIT stands for NO_LIMIT.
static inline int public_limit(int limit) {
    return limit == NO_LIMIT ? TS_NO_LIMIT : limit;
}

// Tells the heartbeat which board the next questions are about.
static inline void solver_turn_to(const struct solver *solver, const ts_board *board) {
    if (solver->heartbeat)
        board_copy(heartbeat_board(solver->heartbeat), board);
}

// As ts_solve() and ts_solve_batch().
ts_result solver_ask(const struct solver *solver, const ts_board *board, int limit,
                     const char **play);
void solver_ask_batch(const struct solver *solver, const ts_board *const *boards, size_t count,
                      int limit, ts_result *results);
// Turns to the board, and asks for its fewest moves with no limit.
int solver_answer(const struct solver *solver, const ts_board *board);

// The parts of the registry that are defined elsewhere.
bool injected_fault_at(int index, struct solver *solver);
bool load_outside_solver(const char *module, struct solver *solver, char *error, size_t error_size);
