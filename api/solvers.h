// What the library knows about each puzzle, and its way in for the check. Not installed.
#pragma once

#include "api/twinsolve.h"
#include "fast/kernel.h"
#include "puzzles/registry.h"
#include "ref/ref.h"

struct solvers {
    const struct rules *rules;
    const struct ref *ref;
    const struct kernel *const *kernels;
};

extern const struct solvers library_solvers[PUZZLE_COUNT];

// The kernel that `fast` stands for, or the one with this name. A puzzle that has no kernel of that
// name gets its fastest. On failure returns NULL and writes the cause.
const struct kernel *choose_kernel(const struct solvers *solvers, const char *name, char *error,
                                   size_t error_size);

// A workspace in which ts_solve() calls this kernel, for boards of this one puzzle. So any solver
// can be checked through the same calls as the library's own. A kernel that asks for no scratch
// memory is given `context` in its place. NULL if memory runs out.
ts_workspace *workspace_with_kernel(const struct rules *rules, const struct kernel *kernel,
                                    void *context);
// Where its kernel writes plays.
char *workspace_play(ts_workspace *workspace);
