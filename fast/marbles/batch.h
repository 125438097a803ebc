// The batch form of the marbles `avx2` kernel.
#pragma once

#include "fast/kernel.h"
#include "fast/x86.h"

enum {
    GROUP = 64,         // boards that share a queue; one more, which is always done, pads it
    VISITED_WORDS = 64, // for each board
    STEP_NODES = 8,
    // A board has at most 32 segments on each axis, and two marbles in one have two orders.
    LEVEL_NODES = GROUP * 2 * (32 * 32 + 32) + STEP_NODES,
};

struct marbles_batch {
    _Alignas(64) uint64_t visited[GROUP + 1][VISITED_WORDS];
    uint8_t lines[GROUP + 1][VISITED_WORDS]; // 16 bytes of each; a node's `word` finds its row
    uint64_t queue[LEVEL_NODES];
    uint64_t children[2 * LEVEL_NODES];
    struct marbles_wins {
        uint32_t first, slots;
    } wins[LEVEL_NODES / STEP_NODES];
};

void marbles_solve_batch(struct marbles_batch *batch, const ts_board *const *boards, size_t count,
                         int limit, int *moves);
