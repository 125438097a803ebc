// Sets up the solvers of a check.
#include "fuzz/allocate.h"
#include "fuzz/check.h"

static bool add_chosen(struct checker *checker, const char *choices, char *error,
                       size_t error_size) {
    while (*choices) {
        size_t length = strcspn(choices, "\n");
        char choice[length + 1];
        snprintf(choice, sizeof choice, "%s", choices);
        choices += length + (choices[length] == '\n');

        struct solver *solver = &checker->solvers[checker->solver_count++];
        if (!solver_find(checker->puzzle, choice, solver, error, error_size))
            return false;
        const char *lacking = kernel_lacks(&solver->code, cpu_features());
        if (lacking) {
            snprintf(error, error_size, "the kernel \"%s\" needs %s, which this CPU lacks", choice,
                     lacking);
            return false;
        }
    }
    return true;
}

static void add_kernels(struct checker *checker) {
    struct solver solver;
    for (int i = 0; solver_at(checker->puzzle, i, &solver) && solver.kind == KERNEL; i++)
        if (!kernel_lacks(&solver.code, cpu_features()))
            checker->solvers[checker->solver_count++] = solver;
}

static size_t most_solvers(const struct puzzle *puzzle, const char *choices) {
    size_t most = 1;
    for (const struct kernel *const *kernel = puzzle->library->kernels; *kernel; kernel++)
        most++;
    for (; choices && *choices; choices++)
        most += *choices == '\n';
    return most;
}

static bool open_solvers(struct checker *checker, struct heartbeat *heartbeat) {
    bool ok = solver_find(checker->puzzle, "ref", &checker->ref, NULL, 0) &&
              solver_open(&checker->ref) &&
              solver_find(checker->puzzle, "literal", &checker->literal, NULL, 0) &&
              solver_open(&checker->literal);
    for (int i = 0; ok && i < checker->solver_count; i++) {
        checker->solvers[i].heartbeat = heartbeat;
        checker->solvers[i].place = i;
        ok = solver_open(&checker->solvers[i]);
    }
    return ok;
}

struct checker *checker_new(const struct puzzle *puzzle, const char *choices, enum manner manner,
                            struct heartbeat *heartbeat, char *error, size_t error_size) {
    struct checker *checker = must_allocate(1, sizeof *checker);
    *checker = (struct checker){
        .puzzle = puzzle,
        .manner = manner,
        .solvers = must_allocate(most_solvers(puzzle, choices), sizeof *checker->solvers),
        .equivalent = board_new(puzzle->rules),
        .neighbours = {board_new(puzzle->rules), board_new(puzzle->rules)},
    };
    if (heartbeat) {
        heartbeat->solver = NOT_IN_A_SOLVER;
        heartbeat->process = getpid();
    }
    snprintf(error, error_size, "out of memory");
    bool is_chosen = choices && *choices;
    if (!is_chosen)
        add_kernels(checker);
    if ((!is_chosen || add_chosen(checker, choices, error, error_size)) &&
        open_solvers(checker, heartbeat))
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
    free(checker->solvers);
    free(checker->equivalent);
    free(checker->neighbours[0]);
    free(checker->neighbours[1]);
    free(checker);
}
