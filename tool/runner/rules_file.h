// From the user's word for a problem to that problem.
#pragma once

#include "tool/build/selection.h"

// Sets the options' puzzle and problem from the user's word for either, which may be NULL.
bool name_problem(const struct usage *usage, const char *name, struct solver_options *options,
                  GError **error);
// The same for a command that builds no solver. On failure it ends the program.
const struct problem *problem_argument(const struct usage *usage, const char *name,
                                       const struct puzzle **puzzle);

bool try_rules(GError **error); // again, now that they have samples
