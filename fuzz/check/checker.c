// Sets up the solvers of a check.
#include "fuzz/check/check.h"

// A module's constructors run as it is loaded, so that is on the activity record too.
static bool open_at(struct checker *checker, struct solver *solver, const char *choice, int place,
                    const char **cause) {
    struct activity *activity = checker->activity;
    activity->call_kind = LOADING;
    activity->is_first_call = true;
    activity->time_factor = 1;
    activity->calls++;
    activity->solver = place;
    bool is_open = solver_open(checker->puzzle, choice, solver, cause);
    activity->solver = NOT_IN_A_SOLVER;
    solver->activity = activity;
    solver->place = place;
    return is_open;
}

static bool add_solver(struct checker *checker, const char *choice, const char **cause) {
    int place = checker->solver_count;
    if (place == SOLVERS_MAX)
        return cannot(cause, "at most %d solvers can be checked at once", SOLVERS_MAX);
    checker->solver_count++;
    return open_at(checker, &checker->solvers[place], choice, place, cause);
}

static bool add_solvers(struct checker *checker, const char *choices, const char **cause) {
    bool ok = true;
    for (const struct kernel *const *kernel = checker->puzzle->library->kernels;
         ok && !*choices && *kernel; kernel++)
        ok = kernel_lacks(*kernel, cpu_features()) || add_solver(checker, (*kernel)->name, cause);
    while (ok && *choices) {
        size_t length = strcspn(choices, "\n");
        char choice[length + 1];
        snprintf(choice, sizeof choice, "%s", choices);
        choices += length + (choices[length] == '\n');
        ok = add_solver(checker, choice, cause);
    }
    return ok;
}

// A kernel cannot be its own oracle.
static bool choose_quick_oracle(struct checker *checker, const char **cause) {
    bool is_fast = checker->puzzle->ref_may_give_up;
    for (int i = 0; i < checker->solver_count; i++)
        is_fast &= checker->solvers[i].kind == EXTERNAL_SOLVER;
    checker->quick_oracle = is_fast ? &checker->fast : &checker->textbook;
    return !is_fast || open_at(checker, &checker->fast, "fast", NOT_IN_A_SOLVER, cause);
}

struct checker *checker_new(const struct puzzle *puzzle, const char *choices, struct budget budget,
                            struct activity *activity, const char **cause) {
    struct checker *checker = must_allocate(1, sizeof *checker);
    *checker = (struct checker){
        .puzzle = puzzle,
        .budget = budget,
        .solvers = must_allocate(SOLVERS_MAX, sizeof *checker->solvers),
        .own_activity = activity ? NULL : must_allocate(1, activity_size(puzzle->rules))};
    checker->activity = activity ? activity : checker->own_activity;
    checker->activity->process = getpid();
    list_fixed_limits(checker);
    for (int i = 0; i < EQUIVALENTS_MAX; i++)
        checker->equivalents[i] = board_new(puzzle->rules);
    for (int i = 0; i < NEIGHBOURS_MAX; i++)
        checker->neighbours[i] = board_new(puzzle->rules);

    if (open_at(checker, &checker->ref, "ref", NOT_IN_A_SOLVER, cause) &&
        open_at(checker, &checker->literal, "literal", NOT_IN_A_SOLVER, cause) &&
        open_at(checker, &checker->textbook, "textbook", NOT_IN_A_SOLVER, cause) &&
        add_solvers(checker, choices ? choices : "", cause) && choose_quick_oracle(checker, cause))
        return checker;
    checker_free(checker);
    return NULL;
}

void checker_free(struct checker *checker) {
    if (!checker)
        return;
    for (int i = 0; i < checker->solver_count; i++)
        solver_close(&checker->solvers[i]);
    solver_close(&checker->ref);
    solver_close(&checker->literal);
    solver_close(&checker->textbook);
    solver_close(&checker->fast);
    for (int i = 0; i < EQUIVALENTS_MAX; i++)
        free(checker->equivalents[i]);
    for (int i = 0; i < NEIGHBOURS_MAX; i++)
        free(checker->neighbours[i]);
    free(checker->solvers);
    free(checker->own_activity);
    free(checker);
}
