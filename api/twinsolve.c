#include "api/twinsolve.h"

#include "api/solvers.h"
#include "puzzles/parse.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// One puzzle's solver in a workspace. With no kernel it is the reference.
struct slot {
    const struct rules *rules;
    const struct ref *ref;
    const struct kernel *kernel;
    void *scratch;
    void *allocation; // holds `scratch`, which is aligned
};

struct ts_workspace {
    struct slot slots[PUZZLES_MAX];
    char play[PLAY_MAX + 1];
};

const char *ts_version(void) {
    return TWINSOLVE_VERSION;
}

__attribute__((format(printf, 3, 4))) static bool explain(char *error, size_t error_size,
                                                          const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (error)
        vsnprintf(error, error_size, format, arguments);
    va_end(arguments);
    return false;
}

static bool parse_only_board(struct reader *reader, const struct rules *rules, ts_board *board) {
    ts_board second;
    if (parse_board(reader, rules, ACCEPT_VALID, board) &&
        parse_board(reader, rules, ACCEPT_VALID, &second))
        reader_refuse(reader, "the text holds more than one board");
    return !reader->refused;
}

ts_board *ts_board_parse(const char *puzzle, const char *text, size_t length, char *error,
                         size_t error_size) {
    const struct solvers *solvers = puzzle ? solvers_named(puzzle) : NULL;
    if (!solvers || !text) {
        explain(error, error_size, "%s", solvers ? "no text" : "no such puzzle");
        return NULL;
    }
    ts_board *board = malloc(sizeof *board);
    struct reader *reader = reader_of_memory(text, length);
    bool parsed = board && reader
                      ? parse_only_board(reader, solvers->rules, board) ||
                            explain(error, error_size, "line %ld: %s", reader->line, reader->cause)
                      : explain(error, error_size, "out of memory");
    free(reader);
    if (!parsed)
        free(board);
    return parsed ? board : NULL;
}

void ts_board_free(ts_board *board) {
    free(board);
}

static bool kernel_exists(const char *name) {
    for (const struct solvers *solvers = library_solvers; solvers->rules; solvers++)
        if (kernel_named(solvers->kernels, name))
            return true;
    return false;
}

// A puzzle that has no kernel of that name gets its fastest.
static bool give_kernel(struct slot *slot, const struct kernel *const *kernels, const char *name,
                        char *error, size_t error_size) {
    unsigned features = cpu_features();
    const struct kernel *kernel = name ? kernel_named(kernels, name) : NULL;
    if (!kernel)
        kernel = kernel_fastest(kernels, features);
    const char *lacking = kernel_lacks(kernel, features);
    if (lacking)
        return explain(error, error_size, "the kernel \"%s\" needs %s, which this CPU lacks",
                       kernel->name, lacking);
    // calloc leaves untouched the pages that only the largest searches use.
    char *memory = calloc(1, kernel->scratch_size + SCRATCH_ALIGNMENT);
    if (!memory)
        return explain(error, error_size, "out of memory");
    slot->kernel = kernel;
    slot->allocation = memory;
    slot->scratch = memory + SCRATCH_ALIGNMENT - (uintptr_t)memory % SCRATCH_ALIGNMENT;
    if (kernel->prepare)
        kernel->prepare(slot->scratch);
    return true;
}

ts_workspace *ts_workspace_new(const char *solver, char *error, size_t error_size) {
    bool is_ref = solver && strcmp(solver, "ref") == 0;
    const char *kernel = solver;
    if (!solver || strcmp(solver, "fast") == 0) {
        const char *forced = getenv("TWINSOLVE_KERNEL");
        kernel = forced && *forced ? forced : NULL;
    }
    if (!is_ref && kernel && !kernel_exists(kernel)) {
        explain(error, error_size, "%sno kernel is named \"%s\"",
                kernel == solver ? "" : "TWINSOLVE_KERNEL: ", kernel);
        return NULL;
    }
    ts_workspace *workspace = calloc(1, sizeof *workspace);
    if (!workspace) {
        explain(error, error_size, "out of memory");
        return NULL;
    }
    struct slot *slot = workspace->slots;
    for (const struct solvers *solvers = library_solvers; solvers->rules; solvers++, slot++) {
        *slot = (struct slot){.rules = solvers->rules, .ref = solvers->ref};
        if (!is_ref && !give_kernel(slot, solvers->kernels, kernel, error, error_size)) {
            ts_workspace_free(workspace);
            return NULL;
        }
    }
    return workspace;
}

void ts_workspace_free(ts_workspace *workspace) {
    for (int i = 0; workspace && i < PUZZLES_MAX; i++)
        free(workspace->slots[i].allocation);
    free(workspace);
}

static const struct slot *slot_for(const ts_workspace *workspace, const ts_board *board) {
    const struct slot *slot = workspace->slots;
    while (slot->rules != board->rules)
        slot++;
    return slot;
}

static int bound_of(int limit) {
    return limit == TS_NO_LIMIT ? UNLIMITED : limit;
}

// Without a branch on `moves`: it would be mispredicted as often as boards are unsolvable.
static ts_result result_of(int moves, int limit) {
    int failure = limit == TS_NO_LIMIT ? TS_IMPOSSIBLE : TS_NOT_WITHIN_LIMIT;
    return (ts_result){(ts_status)(TS_SOLVED + (-(moves == NO_WIN) & (failure - TS_SOLVED))),
                       moves};
}

ts_result ts_solve(ts_workspace *workspace, const ts_board *board, int limit, const char **play) {
    if (play)
        *play = "";
    if (!workspace || !board || limit < TS_NO_LIMIT)
        return (ts_result){TS_ERROR, NO_WIN};
    const struct slot *slot = slot_for(workspace, board);
    int moves = slot->kernel
                    ? slot->kernel->solve(slot->scratch, board, bound_of(limit),
                                          play ? workspace->play : NULL)
                    : slot->ref->solve(board, bound_of(limit), REF_SKIP_REPEATS, workspace->play);
    if (play && moves != NO_WIN)
        *play = workspace->play;
    return result_of(moves, limit);
}

// Solves the boards at the start that one call of a batch kernel can take, and says how many.
static size_t solve_run(ts_workspace *workspace, const ts_board *const *boards, size_t count,
                        int limit, ts_result *results) {
    if (!workspace || !boards || !boards[0] || limit < TS_NO_LIMIT)
        return 0;
    const struct slot *slot = slot_for(workspace, boards[0]);
    if (!slot->kernel || !slot->kernel->solve_batch)
        return 0;
    size_t run = 1;
    while (run < count && run < BATCH_MAX && boards[run] && boards[run]->rules == slot->rules)
        run++;
    int moves[BATCH_MAX];
    slot->kernel->solve_batch(slot->scratch, boards, run, bound_of(limit), moves);
    for (size_t i = 0; i < run; i++)
        results[i] = result_of(moves[i], limit);
    return run;
}

size_t ts_solve_batch(ts_workspace *workspace, const ts_board *const *boards, size_t count,
                      int limit, ts_result *results) {
    if (!results)
        return count;
    size_t errors = 0;
    for (size_t i = 0; i < count;) {
        size_t run =
            solve_run(workspace, boards ? boards + i : NULL, count - i, limit, results + i);
        if (run == 0) {
            results[i] = ts_solve(workspace, boards ? boards[i] : NULL, limit, NULL);
            errors += results[i].status == TS_ERROR;
            run = 1;
        }
        i += run;
    }
    return errors;
}
