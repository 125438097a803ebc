// The choice among a puzzle's kernels.
#include "fast/kernel.h"

const char *kernel_lacks(const struct kernel *kernel, unsigned features) {
    return cpu_feature_name(kernel->needs & ~features);
}

const struct kernel *kernel_fastest(const struct kernel *const *kernels, unsigned features) {
    const struct kernel *fastest = NULL;
    for (; *kernels; kernels++)
        if (!kernel_lacks(*kernels, features))
            fastest = *kernels;
    return fastest;
}

const struct kernel *kernel_named(const struct kernel *const *kernels, const char *name) {
    while (*kernels && strcmp((*kernels)->name, name) != 0)
        kernels++;
    return *kernels;
}
