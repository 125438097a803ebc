#include "api/solvers.h"

#include <string.h>

extern const struct kernel *const snakes_kernels[], *const marbles_kernels[];

const struct solvers library_solvers[PUZZLES_MAX + 1] = {
    {&snakes_rules, &snakes_ref, snakes_kernels},
    {&marbles_rules, &marbles_ref, marbles_kernels},
};

const struct solvers *solvers_named(const char *puzzle) {
    for (const struct solvers *solvers = library_solvers; solvers->rules; solvers++)
        if (strcmp(solvers->rules->name, puzzle) == 0)
            return solvers;
    return NULL;
}
