#include "fuzz/solver.h"

#include "fuzz/answer.h"

#include <dlfcn.h>
#include <stdlib.h>

static int solve_by_ref(void *context, const ts_board *board, int limit, enum ref_style style,
                        char *play) {
    const struct solver *solver = context;
    char unwanted[play ? 1 : play_size(rules_of(board))];
    return solver->puzzle->ref->solve(board, limit, style, play ? play : unwanted);
}

static int solve_skipping_repeats(void *context, const ts_board *board, int limit, char *play) {
    return solve_by_ref(context, board, limit, REF_SKIP_REPEATS, play);
}

static int solve_literally(void *context, const ts_board *board, int limit, char *play) {
    return solve_by_ref(context, board, limit, REF_LITERAL, play);
}

static int solve_by_textbook(void *context, const ts_board *board, int limit, char *play) {
    const struct solver *solver = context;
    if (play)
        *play = '\0';
    return within(solver->puzzle->textbook(board), limit);
}

static int solve_with_mistake(void *context, const ts_board *board, int limit, char *play) {
    const struct solver *solver = context;
    char unwanted[play ? 1 : play_size(rules_of(board))];
    return solver->puzzle->solve_with_mistake(board, limit, solver->mistake,
                                              play ? play : unwanted);
}

static bool describe(struct solver *solver, enum solver_kind kind, struct kernel code,
                     enum offer counts, enum offer plays) {
    snprintf(solver->name, sizeof solver->name, "%s", code.name);
    solver->kind = kind;
    solver->code = code;
    solver->counts = counts;
    solver->plays = plays;
    return true;
}

bool solver_at(const struct puzzle *puzzle, int index, struct solver *solver) {
    *solver = (struct solver){.puzzle = puzzle};
    for (const struct kernel *const *kernel = puzzle->library->kernels; *kernel; kernel++)
        if (index-- == 0)
            return describe(solver, KERNEL, **kernel, AT_ANY_LIMIT, AT_ANY_LIMIT);

    if (index-- == 0)
        return describe(solver, BASELINE,
                        (struct kernel){.name = "ref", .solve = solve_skipping_repeats},
                        AT_ANY_LIMIT, AT_ANY_LIMIT);
    // With no limit, or a large one, it would never end.
    if (index-- == 0)
        return describe(solver, BASELINE,
                        (struct kernel){.name = "literal", .solve = solve_literally}, NEVER, NEVER);
    if (puzzle->textbook && index-- == 0)
        return describe(solver, BASELINE,
                        (struct kernel){.name = "textbook", .solve = solve_by_textbook},
                        AT_NO_LIMIT, NEVER);

    // A planted bug stands for someone's program, which answers only the problems' own questions.
    for (const struct planted_bug *bug = puzzle->planted_bugs; bug->name; bug++)
        if (index-- == 0) {
            solver->mistake = bug->mistake;
            solver->takes_only_legal_boards = true;
            return describe(solver, PLANTED_BUG,
                            (struct kernel){.name = bug->name, .solve = solve_with_mistake},
                            AT_PROBLEM_LIMITS, NEVER);
        }
    return injected_fault_at(index, solver);
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static bool load_emulated_kernel(const char *choice, struct solver *solver, char *error,
                                 size_t error_size) {
    char list[SOLVER_NAME_SIZE];
    char name[SOLVER_NAME_SIZE];
    snprintf(list, sizeof list, "%s_kernels", solver->puzzle->name);
    snprintf(name, sizeof name, "%.*s", (int)(strlen(choice) - strlen(EMULATED_SUFFIX)), choice);
    const char *path = getenv(ENV_EMULATED);
    void *module = path ? dlopen(path, RTLD_NOW) : NULL;
    const struct kernel *const *kernels = module ? dlsym(module, list) : NULL;
    const struct kernel *kernel = kernels ? kernel_named(kernels, name) : NULL;
    if (!kernel) {
        snprintf(error, error_size, "%s: %s", choice,
                 path && !kernels ? dlerror() : "no such kernel");
        return false;
    }
    struct kernel code = *kernel;
    code.name = choice;
    code.needs = 0;
    // Emulated and under ASan, a call takes a thousand times as long. It is run there for its
    // memory accesses, and the plain build asks it everything.
    solver->is_asked_briefly = dlsym(RTLD_DEFAULT, "__asan_init");
    enum offer offer = solver->is_asked_briefly ? AT_NO_LIMIT : AT_ANY_LIMIT;
    return describe(solver, EMULATED_KERNEL, code, offer, offer);
}

bool solver_find(const struct puzzle *puzzle, const char *choice, struct solver *solver,
                 char *error, size_t error_size) {
    for (int index = 0; solver_at(puzzle, index, solver); index++)
        if (strcmp(solver->name, choice) == 0)
            return true;

    *solver = (struct solver){.puzzle = puzzle};
    if (ends_with(choice, ".so"))
        return load_outside_solver(choice, solver, error, error_size);
    if (ends_with(choice, EMULATED_SUFFIX))
        return load_emulated_kernel(choice, solver, error, error_size);
    if (strcmp(choice, "fast") != 0) {
        snprintf(error, error_size, "%s has no solver named '%s'", puzzle->name, choice);
        return false;
    }
    const struct kernel *fastest = choose_kernel(puzzle->library, choice, error, error_size);
    if (!fastest)
        return false;
    struct kernel code = *fastest;
    code.name = "fast";
    return describe(solver, KERNEL, code, AT_ANY_LIMIT, AT_ANY_LIMIT);
}

bool solver_open(struct solver *solver) {
    solver->workspace = workspace_with_kernel(solver->puzzle->rules, &solver->code, solver);
    return solver->workspace;
}

void solver_close(struct solver *solver) {
    ts_workspace_free(solver->workspace);
    solver->workspace = NULL;
}

static void enter(const struct solver *solver, int limit, bool with_play, bool in_batch) {
    struct heartbeat *heartbeat = solver->heartbeat;
    if (!heartbeat)
        return;
    heartbeat->limit = limit;
    heartbeat->with_play = with_play;
    heartbeat->in_batch = in_batch;
    heartbeat->solver = solver->place;
    heartbeat->calls++;
}

static void leave(const struct solver *solver) {
    if (solver->heartbeat)
        solver->heartbeat->solver = NOT_IN_A_SOLVER;
}

ts_result solver_ask(const struct solver *solver, const ts_board *board, int limit,
                     const char **play) {
    enter(solver, limit, play, false);
    ts_result result = ts_solve(solver->workspace, board, public_limit(limit), play);
    leave(solver);
    return result;
}

void solver_ask_batch(const struct solver *solver, const ts_board *const *boards, size_t count,
                      int limit, ts_result *results) {
    if (count > 0)
        solver_turn_to(solver, boards[0]);
    enter(solver, limit, false, true);
    ts_solve_batch(solver->workspace, boards, count, public_limit(limit), results);
    leave(solver);
}

int solver_answer(const struct solver *solver, const ts_board *board) {
    solver_turn_to(solver, board);
    return solver_ask(solver, board, NO_LIMIT, NULL).moves;
}
