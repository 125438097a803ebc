// The batch form of the marbles `avx2` kernel, which `avx512` uses too, and the memory of both.
#pragma once

#include "fast/marbles/segments.h"
#include "fast/marbles/vector_tilt.h"

enum {
    GROUP = 64, // boards that share a queue; one more, which is always done, pads it
    LEVEL_NODES = GROUP * BOARD_NODES + STEP_NODES,
};

struct marbles_batch {
    alignas(64) uint64_t visited[GROUP + 1][VISITED_WORDS];
    uint8_t lines[GROUP + 1][VISITED_WORDS]; // 16 bytes of each; a node's `word` finds its row
    uint64_t queue[LEVEL_NODES];
    uint64_t children[2 * LEVEL_NODES];
    struct marbles_wins {
        uint32_t first, slots;
    } wins[LEVEL_NODES / STEP_NODES];
};

struct marbles_avx2_scratch {
    struct segments for_plays; // first, for segments_prepare() and segments_play()
    // For one board. A node is queued twice at most, and the gap after a level is smaller than the
    // level.
    uint32_t queue[4 * BOARD_NODES + 3 * STEP_NODES];
    alignas(64) uint8_t stamps[64 * VISITED_WORDS]; // by node
    uint8_t stamp;                                  // of the current board
    struct marbles_batch batch;
};

int marbles_avx2_fewest(struct marbles_avx2_scratch *scratch, const struct marbles_board *any_board,
                        int limit);
// Takes a struct marbles_avx2_scratch.
void marbles_solve_batch(void *scratch, const ts_board *const *boards, size_t count, int limit,
                         int *moves);
