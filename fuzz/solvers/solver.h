// The one slot for whatever is under test. A kernel, a planted bug and an external file are all
// solvers: each says what it can be asked, and all are called in the same way, through ts_solve().
#pragma once

#include "fuzz/boards/puzzle.h"
#include "fuzz/solvers/call_log.h"
#include "fuzz/solvers/snapshot.h"

enum solver_kind {
    KERNEL,
    EMULATED_KERNEL,
    BASELINE,
    PLANTED_BUG,
    INJECTED_FAULT,
    EXTERNAL_SOLVER
};

enum limit_range { NEVER, AT_NO_LIMIT, AT_PROBLEM_LIMITS, AT_ANY_LIMIT };

enum {
    SOLVER_NAME_SIZE = 256,     // holds any file's name
    EXTERNAL_PLAY_BYTES = 4097, // as twinsolve_solver.h promises
};

#define EMULATED_SUFFIX "-emulated"
// The module that holds the emulated kernels.
#define ENV_EMULATED "TWINSOLVE_EMULATED"
// The limit of the problem that the user named. Past it, an external solver may say "no win".
#define ENV_LIMIT "TWINSOLVE_LIMIT"
// Set if the module links libraries of the user's: see open_module() in external.c.
#define ENV_LIBRARIES "TWINSOLVE_LIBRARIES"

struct block {
    void *memory;
    size_t size;
};

// Boards as an external solver is given them, and a copy of each block of their memory.
struct blocks {
    struct block *items;
    size_t count, capacity;
    char *copies;
    size_t copied, room;
    size_t shift; // bytes before an array: malloc() aligns it better than the header promises
};

struct solver {
    const struct puzzle *puzzle;
    char name[SOLVER_NAME_SIZE];
    enum solver_kind kind;
    enum limit_range limits[CALL_KINDS]; // at which it is worth making each kind of call
    int cost;                            // of a call, if that is many times a kernel's; otherwise 0
    int may_give_up_past;                // so many moves; NO_LIMIT for most

    struct kernel code; // if it asks for no scratch memory, it is given this struct instead
    int mistake;        // of a planted bug or an injected fault

    struct {
        void *module;
        int (*fewest)(const void *board);
        int (*play)(const void *board, int limit, char *play);
        void (*batch)(const void *boards, int count, int *moves);
        struct blocks blocks;
        const uint8_t *const *edges; // the two ends of its coverage counters (see edges.c), or NULL
        unsigned calls;
        bool has_been_called[CALL_KINDS];
        bool has_changed_board;    // in its last call
        struct snapshot *snapshot; // if set, each call notes how much memory it changes
        struct change change;
    } external;

    // Set by solver_open(), after which the struct must stay where it is.
    ts_workspace *workspace;
    struct activity *activity; // or NULL
    int place;                 // as the activity record gives it
    struct call_log *log;      // or NULL
};

// The registry of a puzzle's built-in solvers: its kernels, `ref`, `literal`, `textbook`, its
// planted bugs and the injected faults. False past the last.
bool solver_at(const struct puzzle *puzzle, int index, struct solver *solver);

// `choice` is a name in the registry, "fast", KERNEL-emulated, or the path of a module NAME.so that
// was built from an external solver. On failure writes the cause.
bool solver_find(const struct puzzle *puzzle, const char *choice, struct solver *solver,
                 const char **cause);

// The same, ready to be asked. It refuses a kernel that this CPU cannot run.
bool solver_open(const struct puzzle *puzzle, const char *choice, struct solver *solver,
                 const char **cause);
void solver_close(struct solver *solver);

// Someone's program, or a planted bug that stands for one, may rely on the problem's promises.
static inline bool kind_takes(enum solver_kind kind, const ts_board *board) {
    return (kind != PLANTED_BUG && kind != EXTERNAL_SOLVER) || rules_of(board)->is_legal(board);
}

// The baselines, and a search that is derived from rules, clear all that they mark.
static inline bool may_keep_counters(enum solver_kind kind, const struct puzzle *puzzle) {
    return kind != BASELINE && !(kind == KERNEL && puzzle->has_simple_kernel);
}

bool baseline_takes(const struct solver *solver, const ts_board *board); // `ref` may give up

static inline bool solver_takes(const struct solver *solver, const ts_board *board) {
    return solver->kind == BASELINE ? baseline_takes(solver, board)
                                    : kind_takes(solver->kind, board);
}

// Though there is a win in so many moves: the problem does not ask for one that long.
bool may_say_no_win(const struct solver *solver, const ts_board *board, int moves);
bool is_limit_of_a_problem(const struct puzzle *puzzle, int limit);

static inline bool solver_can_be_asked(const struct solver *solver, enum call_kind call_kind,
                                       int limit) {
    enum limit_range range = solver->limits[call_kind];
    return range == AT_ANY_LIMIT || (range == AT_NO_LIMIT && limit == NO_LIMIT) ||
           (range == AT_PROBLEM_LIMITS && is_limit_of_a_problem(solver->puzzle, limit));
}

// The kind of call by which every solver can be asked for a board's fewest moves.
static inline enum call_kind plainest_call(const struct solver *solver) {
    return solver->limits[COUNT] == NEVER && solver->limits[PLAY] != NEVER ? PLAY : COUNT;
}

// The only place where the library's TS_NO_LIMIT stands for NO_LIMIT.
static inline int public_limit(int limit) {
    return limit == NO_LIMIT ? TS_NO_LIMIT : limit;
}

// How many times the usual time a call may take, for one board of that much work or a batch of
// them.
float time_factor_of(const struct solver *solver, int work, size_t count);

// Tell the activity record that its code is about to run, and that it has returned.
void solver_enter(struct solver *solver, const ts_board *board, enum call_kind call_kind, int limit,
                  float time_factor);
void solver_leave(const struct solver *solver);

// As ts_solve() and ts_solve_batch().
ts_result solver_ask(struct solver *solver, const ts_board *board, int limit, const char **play);
int solver_answer(void *solver, const ts_board *board); // with no limit, as a callback
void solver_ask_batch(struct solver *solver, const ts_board *const *boards, size_t count, int limit,
                      ts_result *results);

// An array of the boards as an external solver is given them. The blocks own it.
void *export_boards(struct blocks *blocks, const ts_board *const *boards, size_t count);

// The parts of the registry that are defined elsewhere.
bool injected_fault_at(int index, struct solver *solver);
bool load_external_solver(const char *module, struct solver *solver, const char **cause);
