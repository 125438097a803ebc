// What the library knows about each puzzle. Not installed.
#pragma once

#include "fast/kernel.h"
#include "ref/ref.h"

struct solvers {
    const struct rules *rules;
    const struct ref *ref;
    const struct kernel *const *kernels;
};

// Ends with a row of NULLs.
extern const struct solvers library_solvers[PUZZLES_MAX + 1];

const struct solvers *solvers_named(const char *puzzle);
