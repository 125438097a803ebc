// The tables of kernels, and the choice among them.
#include "fast/kernel.h"

#include <stdlib.h>
#include <string.h>

extern const struct kernel snakes_packed, snakes_portable, snakes_avx2, snakes_avx512;
extern const struct kernel marbles_packed, marbles_portable, marbles_avx2, marbles_avx512;

// Each list runs from the slowest kernel to the fastest, and ends with NULL.
const struct kernel *const snakes_kernels[] = {
    &snakes_packed, &snakes_portable, &snakes_avx2, &snakes_avx512, NULL,
};

const struct kernel *const marbles_kernels[] = {
    &marbles_packed, &marbles_portable, &marbles_avx2, &marbles_avx512, NULL,
};

// Each feature in the order of its bit: our name for it, and the compilers'.
#define EACH_FEATURE(X)                                                                            \
    X("avx2", "avx2"), X("bmi1", "bmi"), X("bmi2", "bmi2"), X("popcnt", "popcnt"),                 \
        X("avx512", "avx512f"), X("avx512bw", "avx512bw"), X("avx512dq", "avx512dq"),              \
        X("avx512vl", "avx512vl"), X("avx512vbmi", "avx512vbmi"), X("avx512vbmi2", "avx512vbmi2"), \
        X("avx512bitalg", "avx512bitalg"), X("gfni", "gfni")
#define NAME_OF(name, builtin)                                                                     \
    { name, builtin }
#define CPU_HAS(name, builtin) (__builtin_cpu_supports(builtin) != 0)

static const struct { const char *ours, *compilers; } feature_names[] = {EACH_FEATURE(NAME_OF)};
enum { FEATURES = sizeof feature_names / sizeof *feature_names };
_Static_assert(AVX512_NEEDS == (1 << FEATURES) - 1, "a bit for each feature");

static bool is_listed(const char *list, const char *name) {
    while (list && *list) {
        size_t length = strcspn(list, ", ");
        if (length == strlen(name) && memcmp(list, name, length) == 0)
            return true;
        list += length + (list[length] != '\0');
    }
    return false;
}

unsigned cpu_features(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    const bool present[FEATURES] = {EACH_FEATURE(CPU_HAS)};
#else
    const bool present[FEATURES] = {false};
#endif
    const char *disabled = getenv("TWINSOLVE_CPU_DISABLE");
    unsigned features = 0;
    for (unsigned bit = 0; bit < FEATURES; bit++)
        if (present[bit] && !is_listed(disabled, feature_names[bit].ours) &&
            !is_listed(disabled, feature_names[bit].compilers))
            features |= 1U << bit;
    return features;
}

const char *kernel_lacks(const struct kernel *kernel, unsigned features) {
    unsigned lacking = kernel->needs & ~features;
    return lacking ? feature_names[__builtin_ctz(lacking)].ours : NULL;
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
