// The tables of kernels, and the choice among them.
#include "fast/kernel.h"

#include <stdlib.h>
#include <string.h>

extern const struct kernel snakes_packed, snakes_portable, snakes_avx2;
extern const struct kernel marbles_packed, marbles_portable, marbles_avx2;

// Each list runs from the slowest kernel to the fastest, and ends with NULL.
const struct kernel *const snakes_kernels[] = {
    &snakes_packed,
    &snakes_portable,
    &snakes_avx2,
    NULL,
};

const struct kernel *const marbles_kernels[] = {
    &marbles_packed,
    &marbles_portable,
    &marbles_avx2,
    NULL,
};

// In the order of the bits of enum cpu_feature.
static const char *const feature_names[] = {"avx2", "bmi1", "bmi2", "popcnt"};

unsigned cpu_features(void) {
    unsigned features = 0;
#ifdef __x86_64__
    __builtin_cpu_init();
    features |= (unsigned)!!__builtin_cpu_supports("avx2") * CPU_AVX2;
    features |= (unsigned)!!__builtin_cpu_supports("bmi") * CPU_BMI1;
    features |= (unsigned)!!__builtin_cpu_supports("bmi2") * CPU_BMI2;
    features |= (unsigned)!!__builtin_cpu_supports("popcnt") * CPU_POPCNT;
#endif
    const char *disabled = getenv("TWINSOLVE_CPU_DISABLE");
    for (size_t bit = 0; disabled && bit < sizeof feature_names / sizeof *feature_names; bit++)
        if (strstr(disabled, feature_names[bit]))
            features &= ~(1U << bit);
    return features;
}

const char *kernel_lacks(const struct kernel *kernel, unsigned features) {
    unsigned lacking = kernel->needs & ~features;
    return lacking ? feature_names[__builtin_ctz(lacking)] : NULL;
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
