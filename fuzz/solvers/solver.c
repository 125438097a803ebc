#include "fuzz/solvers/solver.h"
#include "fuzz/boards/budget.h"
#include "fuzz/boards/output.h"

#include <dlfcn.h>

// Measured against the same kernel on a CPU that runs it.
enum { COST_OF_EMULATION = 64, COST_OF_SANITIZED_EMULATION = 4000 };

static int solve_by_ref(void *context, const ts_board *board, int limit, char *play) {
    const struct solver *solver = context;
    LOCAL_ARRAY(char, unwanted, play_size(rules_of(board)));
    return solver->puzzle->ref->solve(board, limit, REF_SKIP_REPEATS, play ? play : unwanted);
}

static int solve_literally(void *context, const ts_board *board, int limit, char *play) {
    const struct solver *solver = context;
    LOCAL_ARRAY(char, unwanted, play_size(rules_of(board)));
    return solver->puzzle->ref->solve(board, limit, REF_LITERAL, play ? play : unwanted);
}

static int solve_by_textbook(void *context, const ts_board *board, int limit, char *play) {
    const struct solver *solver = context;
    if (play)
        *play = '\0';
    return within(solver->puzzle->textbook(board), limit);
}

static int solve_with_mistake(void *context, const ts_board *board, int limit, char *play) {
    const struct solver *solver = context;
    LOCAL_ARRAY(char, unwanted, play_size(rules_of(board)));
    return solver->puzzle->solve_with_mistake(board, limit, solver->mistake,
                                              play ? play : unwanted);
}

static bool describe(struct solver *solver, enum solver_kind kind, struct kernel code,
                     enum limit_range counts, enum limit_range plays) {
    snprintf(solver->name, sizeof solver->name, "%s", code.name);
    solver->kind = kind;
    solver->code = code;
    solver->limits[COUNT] = counts;
    solver->limits[PLAY] = plays;
    solver->limits[BATCH] = code.solve_batch ? counts : NEVER;
    return true;
}

bool solver_at(const struct puzzle *puzzle, int index, struct solver *solver) {
    *solver = (struct solver){.puzzle = puzzle, .may_give_up_past = NO_LIMIT};
    enum limit_range range = puzzle->has_simple_kernel ? AT_NO_LIMIT : AT_ANY_LIMIT;
    for (const struct kernel *const *kernel = puzzle->library->kernels; *kernel; kernel++)
        if (index-- == 0)
            return describe(solver, KERNEL, **kernel, range, range);

    if (index-- == 0)
        return describe(solver, BASELINE, (struct kernel){.name = "ref", .solve = solve_by_ref},
                        range, range);
    // With no limit, or a large one, it would never end.
    if (index-- == 0)
        return describe(solver, BASELINE,
                        (struct kernel){.name = "literal", .solve = solve_literally}, NEVER, NEVER);
    if (index-- == 0)
        return describe(solver, BASELINE,
                        (struct kernel){.name = "textbook", .solve = solve_by_textbook},
                        AT_NO_LIMIT, NEVER);

    // A planted bug stands for someone's program, which answers only the problems' own questions.
    for (const struct planted_bug *bug = puzzle->planted_bugs; bug->name; bug++)
        if (index-- == 0) {
            solver->mistake = bug->mistake;
            return describe(solver, PLANTED_BUG,
                            (struct kernel){.name = bug->name, .solve = solve_with_mistake},
                            AT_PROBLEM_LIMITS, NEVER);
        }
    return puzzle->planted_bugs->name && injected_fault_at(index, solver);
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static bool load_emulated_kernel(const char *choice, struct solver *solver, const char **cause) {
    char list[SOLVER_NAME_SIZE];
    char name[SOLVER_NAME_SIZE];
    snprintf(list, sizeof list, "%s_kernels", solver->puzzle->name);
    snprintf(name, sizeof name, "%.*s", (int)(strlen(choice) - strlen(EMULATED_SUFFIX)), choice);
    const char *path = getenv(ENV_EMULATED);
    void *module = path ? dlopen(path, RTLD_NOW) : NULL;
    const struct kernel *const *kernels = module ? dlsym(module, list) : NULL;
    const struct kernel *kernel = kernels ? kernel_named(kernels, name) : NULL;
    if (!kernel)
        return cannot(cause, "%s: %s", choice, path && !kernels ? dlerror() : "no such kernel");
    struct kernel code = *kernel;
    code.name = choice;
    code.needs = 0;
    solver->cost =
        ends_with(path, "-sanitized.so") ? COST_OF_SANITIZED_EMULATION : COST_OF_EMULATION;
    return describe(solver, EMULATED_KERNEL, code, AT_ANY_LIMIT, AT_ANY_LIMIT);
}

bool solver_find(const struct puzzle *puzzle, const char *choice, struct solver *solver,
                 const char **cause) {
    for (int index = 0; solver_at(puzzle, index, solver); index++)
        if (strcmp(solver->name, choice) == 0)
            return true;

    if (ends_with(choice, ".so"))
        return load_external_solver(choice, solver, cause);
    if (ends_with(choice, EMULATED_SUFFIX))
        return load_emulated_kernel(choice, solver, cause);
    if (strcmp(choice, "fast") != 0)
        return cannot(cause, "%s has no solver named '%s'", puzzle->name, choice);
    char error[160];
    const struct kernel *fastest = choose_kernel(puzzle->library, choice, error, sizeof error);
    if (!fastest)
        return cannot(cause, "%s", error);
    struct kernel code = *fastest;
    code.name = "fast";
    return describe(solver, KERNEL, code, AT_ANY_LIMIT, AT_ANY_LIMIT);
}

bool solver_open(const struct puzzle *puzzle, const char *choice, struct solver *solver,
                 const char **cause) {
    if (!solver_find(puzzle, choice, solver, cause))
        return false;
    const char *lacking = kernel_lacks(&solver->code, cpu_features());
    if (lacking)
        return cannot(cause, "the kernel \"%s\" needs %s, which this CPU lacks", choice, lacking);
    solver->workspace = must_have(workspace_with_kernel(puzzle->rules, &solver->code, solver));
    return true;
}

void solver_close(struct solver *solver) {
    ts_workspace_free(solver->workspace);
    free(solver->external.blocks.items);
    free(solver->external.blocks.copies);
    *solver = (struct solver){0};
}

bool baseline_takes(const struct solver *solver, const ts_board *board) {
    return solver->code.solve != solve_by_ref || !solver->puzzle->ref_may_give_up ||
           solve_by_ref((void *)solver, board, NO_LIMIT, NULL) != GAVE_UP;
}

// A file of rules has its limit in what it prints.
bool may_say_no_win(const struct solver *solver, const ts_board *board, int moves) {
    const struct problem *problem = puzzle_of(board)->problems;
    if (moves == NO_WIN || !problem->print || solver->kind != EXTERNAL_SOLVER)
        return moves > solver->may_give_up_past;
    return prints_as_no_win(problem, board, moves);
}

bool is_limit_of_a_problem(const struct puzzle *puzzle, int limit) {
    for (const struct problem *problem = puzzle->problems; problem->name; problem++)
        if (problem->limit == limit)
            return true;
    return false;
}

// The search of a user's rules is as slow as those are, and their own guard tells if they hang.
float time_factor_of(const struct solver *solver, int work, size_t count) {
    enum { USUAL_WORK = 500000, USUAL_BATCH = 32, OF_THE_RULES = 1000 };
    if (solver->kind != EXTERNAL_SOLVER)
        return solver->puzzle->survey ? OF_THE_RULES : 1;
    int factor = (1 + work / USUAL_WORK) * (1 + (int)count / USUAL_BATCH);
    return (float)factor;
}

// The count of calls moves first, so that the time before this one is never taken for its own.
void solver_enter(struct solver *solver, const ts_board *board, enum call_kind call_kind, int limit,
                  float time_factor) {
    struct activity *activity = solver->activity;
    board_copy(activity_board(activity), board);
    activity->limit = limit;
    activity->call_kind = call_kind;
    activity->time_factor = time_factor;
    activity->is_first_call =
        solver->kind == EXTERNAL_SOLVER && !solver->external.has_been_called[call_kind];
    solver->external.has_been_called[call_kind] = true;
    activity->calls++;
    activity->solver = solver->place;
}

void solver_leave(const struct solver *solver) {
    if (solver->activity)
        solver->activity->solver = NOT_IN_A_SOLVER;
}

static void announce_call(struct solver *solver, const ts_board *const *boards, size_t count,
                          enum call_kind call_kind, int limit) {
    if (solver->log)
        log_call(solver->log, solver->place, boards, count, call_kind, limit);
    if (!solver->activity)
        return;
    int work = solver->kind == EXTERNAL_SOLVER ? work_of(boards[0]) : 0;
    solver_enter(solver, boards[0], call_kind, limit, time_factor_of(solver, work, count));
}

__attribute__((flatten)) ts_result solver_ask(struct solver *solver, const ts_board *board,
                                              int limit, const char **play) {
    announce_call(solver, &board, 1, play ? PLAY : COUNT, limit);
    ts_result result = ts_solve(solver->workspace, board, public_limit(limit), play);
    solver_leave(solver);
    return result;
}

int solver_answer(void *solver, const ts_board *board) {
    return solver_ask(solver, board, NO_LIMIT, NULL).moves;
}

void solver_ask_batch(struct solver *solver, const ts_board *const *boards, size_t count, int limit,
                      ts_result *results) {
    if (count == 0)
        return;
    announce_call(solver, boards, count, BATCH, limit);
    ts_solve_batch(solver->workspace, boards, count, public_limit(limit), results);
    solver_leave(solver);
}
