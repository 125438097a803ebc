#include "api/solvers.h"

#include <stdio.h>
#include <stdlib.h>

#define DECLARE(name)                                                                              \
    extern const struct rules name##_rules;                                                        \
    extern const struct ref name##_ref;                                                            \
    extern const struct kernel *const name##_kernels[];
#define AS_ROW(name) {&name##_rules, &name##_ref, name##_kernels},

EACH_PUZZLE(DECLARE)

const struct solvers library_solvers[PUZZLE_COUNT] = {EACH_PUZZLE(AS_ROW)};

static bool kernel_exists(const char *name) {
    for (int i = 0; i < PUZZLE_COUNT; i++)
        if (kernel_named(library_solvers[i].kernels, name))
            return true;
    return false;
}

const struct kernel *choose_kernel(const struct solvers *solvers, const char *name, char *error,
                                   size_t error_size) {
    bool is_fast = !name || strcmp(name, "fast") == 0;
    if (is_fast) {
        const char *forced = getenv("TWINSOLVE_KERNEL");
        name = forced && *forced ? forced : NULL;
    }
    if (name && !kernel_exists(name)) {
        snprintf(error, error_size, "%sno kernel is named \"%s\"",
                 is_fast ? "TWINSOLVE_KERNEL: " : "", name);
        return NULL;
    }

    const struct kernel *kernel = name ? kernel_named(solvers->kernels, name) : NULL;
    if (!kernel)
        return kernel_fastest(solvers->kernels, cpu_features());
    const char *lacking = kernel_lacks(kernel, cpu_features());
    if (lacking)
        snprintf(error, error_size, "the kernel \"%s\" needs %s, which this CPU lacks",
                 kernel->name, lacking);
    return lacking ? NULL : kernel;
}
