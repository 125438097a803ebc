// What zigzag's kernels share.
#pragma once

#include "fast/kernel.h"
#include "puzzles/zigzag/board.h"

extern const struct kernel zigzag_packed, zigzag_portable, zigzag_avx2, zigzag_avx512;

struct squares {
    uint64_t words[ZIGZAG_WORDS];
};

// What a forward search keeps of each roll, when a play is wanted.
struct level {
    struct squares frontier, landings; // where it is rolled from, and where it first lands
    uint16_t jump_to[ZIGZAG_SQUARES];  // by the end of each jump that it takes: that jump's start
};

// Writes a play from roll `first` on, by walking back from the goal through those levels.
// levels[0] is that roll's.
void zigzag_walk_back(const struct level *levels, const struct dice_board *dice_board, int first,
                      int rolls, char *play);

// A board is 14 cache lines, which seldom lie in the cache, and a search would miss one after
// another. So a kernel asks for them all at once, and in a batch for those of the next board.
static inline void prefetch_board(const ts_board *board) {
#pragma GCC unroll 16
    for (size_t at = 0; at < sizeof(struct zigzag_board); at += 64)
        __builtin_prefetch((const char *)board + at);
}
