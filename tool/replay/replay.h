// Runs the check on stored boards, and holds the solvers to the stored answers.
#pragma once

#include "fuzz/check.h"
#include "tool/base/memory.h"

// One file of boards.
struct replay_case {
    const char *path;
    const struct puzzle *puzzle;
    size_t boards, answered, failures;
    char *failure; // the first, in words, or NULL
    double seconds;
};

struct replay {
    const char *mutant; // or NULL; puzzles that have no such planted bug are passed over
    struct strings paths;
    struct checker checkers[PUZZLES_MAX];
    struct {
        struct replay_case *items;
        size_t count;
    } cases;
};

bool replay_run(struct replay *replay, char *const *sources, size_t count, struct trouble *trouble);
void replay_free(struct replay *replay);

#define JUNIT_MARK "<testsuites name=\"twinsolve replay\""
void print_junit(FILE *out, const struct replay *replay);
