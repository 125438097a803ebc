// A kernel is one implementation of `fast` for one puzzle.
#pragma once

#include "puzzles/board.h"

// These mark the functions that may use more than the base CPU; no other code does, whatever the
// build flags. Each feature has a bit in cpu_features(), and `avx512` needs them all.
#define AVX2_FEATURES "avx2,bmi,bmi2,popcnt"
#define AVX512_FEATURES                                                                            \
    "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,avx512bitalg,gfni"
#define AVX2_FUNCTION __attribute__((target(AVX2_FEATURES)))
#define AVX512_FUNCTION __attribute__((target(AVX2_FEATURES "," AVX512_FEATURES)))
enum { AVX2_NEEDS = (1 << 4) - 1, AVX512_NEEDS = (1 << 12) - 1 };

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum {
    SCRATCH_ALIGNMENT = 64,
    BATCH_MAX = 256, // solve_batch is given from 1 to this many boards
};

struct kernel {
    const char *name;
    unsigned needs; // bits of cpu_features()

    // Each workspace gives the kernel this much zeroed memory, and calls `prepare` on it once.
    // It may keep tables and stamps there, but nothing that describes a board it has solved.
    size_t scratch_size;
    void (*prepare)(void *scratch); // optional

    // The fewest moves, or NO_WIN. `play` is NULL, or has room for PLAY_MAX + 1.
    int (*solve)(void *scratch, const ts_board *board, int limit, char *play);
    void (*solve_batch)(void *scratch, const ts_board *const *boards, size_t count, int limit,
                        int *moves); // optional
};

// What this CPU has, less the features named in TWINSOLVE_CPU_DISABLE.
unsigned cpu_features(void);

// The name of a feature that the kernel needs and `features` lacks, or NULL.
const char *kernel_lacks(const struct kernel *kernel, unsigned features);
const struct kernel *kernel_fastest(const struct kernel *const *kernels, unsigned features);
const struct kernel *kernel_named(const struct kernel *const *kernels, const char *name);
