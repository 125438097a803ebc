#include "api/twinsolve.h"

#include "api/solvers.h"
#include "puzzles/parse.h"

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
    struct slot slots[PUZZLE_COUNT];
    char *play; // with room for the longest of any of its puzzles
};

const char *ts_version(void) {
    return TWINSOLVE_VERSION;
}

static const struct rules *rules_named(const char *puzzle) {
    for (int i = 0; puzzle && i < PUZZLE_COUNT; i++)
        if (strcmp(library_solvers[i].rules->name, puzzle) == 0)
            return library_solvers[i].rules;
    return NULL;
}

static bool parse_only_board(struct reader *reader, const struct rules *rules, ts_board *board) {
    alignas(max_align_t) char second[rules->board_size];
    if (parse_board(reader, rules, ACCEPT_VALID, board) &&
        parse_board(reader, rules, ACCEPT_VALID, board_in(second, rules)))
        reader_refuse(reader, "the text holds more than one board");
    return !reader->refused;
}

ts_board *ts_board_parse(const char *puzzle, const char *text, size_t length, char *error,
                         size_t error_size) {
    error_size = error ? error_size : 0;
    const struct rules *rules = rules_named(puzzle);
    if (!rules || !text) {
        snprintf(error, error_size, "%s", rules ? "no text" : "no such puzzle");
        return NULL;
    }
    ts_board *board = malloc(rules->board_size);
    struct reader *reader = reader_of_memory(text, length);
    bool parsed = board && reader && parse_only_board(reader, rules, board);
    if (!board || !reader)
        snprintf(error, error_size, "out of memory");
    else if (!parsed)
        snprintf(error, error_size, "line %ld: %s", reader->line, reader->cause);
    reader_free(reader);
    if (!parsed)
        free(board);
    return parsed ? board : NULL;
}

void ts_board_free(ts_board *board) {
    free(board);
}

static bool give_scratch(struct slot *slot) {
    if (!slot->kernel || slot->kernel->scratch_size == 0)
        return true;
    // calloc leaves untouched the pages that only the largest searches use.
    char *memory = calloc(1, slot->kernel->scratch_size + SCRATCH_ALIGNMENT);
    if (!memory)
        return false;
    slot->allocation = memory;
    slot->scratch = memory + SCRATCH_ALIGNMENT - (uintptr_t)memory % SCRATCH_ALIGNMENT;
    if (slot->kernel->prepare)
        slot->kernel->prepare(slot->scratch);
    return true;
}

static ts_workspace *workspace_of(const struct slot *slots, int count) {
    ts_workspace *workspace = calloc(1, sizeof *workspace);
    if (!workspace)
        return NULL;
    bool ok = true;
    int longest_play = 0;
    for (int i = 0; ok && i < count; i++) {
        workspace->slots[i] = slots[i];
        ok = give_scratch(&workspace->slots[i]);
        longest_play = larger(longest_play, slots[i].rules->longest_play);
    }
    workspace->play = calloc((size_t)longest_play + 1, 1);
    if (ok && workspace->play)
        return workspace;
    ts_workspace_free(workspace);
    return NULL;
}

ts_workspace *workspace_with_kernel(const struct rules *rules, const struct kernel *kernel,
                                    void *context) {
    return workspace_of(&(struct slot){.rules = rules, .kernel = kernel, .scratch = context}, 1);
}

char *workspace_play(ts_workspace *workspace) {
    return workspace->play;
}

ts_workspace *ts_workspace_new(const char *solver, char *error, size_t error_size) {
    error_size = error ? error_size : 0;
    bool is_ref = solver && strcmp(solver, "ref") == 0;
    struct slot slots[PUZZLE_COUNT];
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        const struct solvers *solvers = &library_solvers[i];
        slots[i] = (struct slot){.rules = solvers->rules, .ref = solvers->ref};
        slots[i].kernel = is_ref ? NULL : choose_kernel(solvers, solver, error, error_size);
        if (!is_ref && !slots[i].kernel)
            return NULL;
    }
    ts_workspace *workspace = workspace_of(slots, PUZZLE_COUNT);
    if (!workspace)
        snprintf(error, error_size, "out of memory");
    return workspace;
}

void ts_workspace_free(ts_workspace *workspace) {
    if (!workspace)
        return;
    for (int i = 0; i < PUZZLE_COUNT; i++)
        free(workspace->slots[i].allocation);
    free(workspace->play);
    free(workspace);
}

static const struct slot *slot_for(const ts_workspace *workspace, const ts_board *board) {
    const struct slot *slot = workspace->slots;
    while (slot->rules != rules_of(board))
        slot++;
    return slot;
}

static int bound_of(int limit) {
    return limit == TS_NO_LIMIT ? NO_LIMIT : limit;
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
    while (run < count && run < BATCH_MAX && boards[run] && rules_of(boards[run]) == slot->rules)
        run++;
    // The next run's first touch of each board would otherwise wait for memory.
    for (size_t i = run; i < count && i < run + BATCH_MAX; i++)
        __builtin_prefetch(boards[i]);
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
