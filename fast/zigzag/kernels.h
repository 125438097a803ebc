// What zigzag's kernels share. The vector ones count, and leave plays to `portable`.
#pragma once

#include "fast/kernel.h"
#include "puzzles/zigzag/board.h"

extern const struct kernel zigzag_packed, zigzag_portable, zigzag_avx2, zigzag_avx512;

struct squares {
    uint64_t words[ZIGZAG_WORDS];
};

// Each roll's squares, kept when a play is wanted.
struct zigzag_scratch {
    struct squares frontiers[ZIGZAG_SQUARES], landings[ZIGZAG_SQUARES];
};

// A board is 14 cache lines, which seldom lie in the cache, and a search would miss one after
// another. So a kernel asks for them all at once, and in a batch for those of the next board.
static inline void prefetch_board(const ts_board *board) {
#pragma GCC unroll 16
    for (size_t at = 0; at < sizeof(struct zigzag_board); at += 64)
        __builtin_prefetch((const char *)board + at);
}
