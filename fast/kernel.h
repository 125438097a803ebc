// A kernel is one implementation of `fast` for one puzzle.
#pragma once

#include "fast/cpu.h"
#include "puzzles/board.h"

// A build that is not timed sets this, since a search is slow to compile as one function.
#ifdef UNINLINED
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif

enum {
    SCRATCH_ALIGNMENT = 64,
    BATCH_MAX = 256, // solve_batch is given from 1 to this many boards
};

struct kernel {
    const char *name;
    unsigned needs; // bits of enum cpu_feature

    // Each workspace gives the kernel this much zeroed memory, and calls `prepare` on it once.
    // It may keep tables and stamps there, but nothing that describes a board it has solved.
    size_t scratch_size;
    void (*prepare)(void *scratch); // optional

    // The fewest moves, or NO_WIN. `play` is NULL, or has room for the longest play and a NUL.
    int (*solve)(void *scratch, const ts_board *board, int limit, char *play);
    void (*solve_batch)(void *scratch, const ts_board *const *boards, size_t count, int limit,
                        int *moves); // optional
};

// A puzzle's kernels are listed in fast/NAME/kernels.c, from the slowest to the fastest, and then
// NULL. The list is exported so that it can be found in the emulated build, which is a module.
#ifdef EMULATE_X86
#define KERNEL_LIST __attribute__((visibility("default"))) const struct kernel *const
#else
#define KERNEL_LIST const struct kernel *const
#endif

// The name of a feature that the kernel needs and `features` lacks, or NULL.
const char *kernel_lacks(const struct kernel *kernel, unsigned features);
const struct kernel *kernel_fastest(const struct kernel *const *kernels, unsigned features);
const struct kernel *kernel_named(const struct kernel *const *kernels, const char *name);
