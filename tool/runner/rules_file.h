// From the user's word for a problem to that problem.
#pragma once

#include "tool/build/selection.h"

// Sets the options' puzzle and problem from the user's word for either, which may be NULL.
void name_problem(const struct usage *usage, const char *name, struct solver_options *options);
// The same for a command that builds no solver.
const struct problem *problem_argument(const struct usage *usage, const char *name,
                                       const struct puzzle **puzzle);

void try_rules(void); // again, now that they have samples
