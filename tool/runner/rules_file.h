// From the user's word for a problem to that problem.
#pragma once

#include "tool/build/selection.h"

// Sets the options' puzzle and problem from the user's word for either, which may be NULL.
bool name_problem(const struct usage *usage, const char *name, struct solver_options *options,
                  GError **error);
// The same for a command that builds no solver. On failure it ends the program.
const struct problem *problem_argument(const struct usage *usage, const char *name,
                                       const struct puzzle **puzzle);

// False if another process has met a fault in those rules. `log` is what that printed.
bool rules_file_holds(const char *log, GError **error);
bool try_rules(GError **error); // again, now that they have samples
