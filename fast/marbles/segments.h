// The memory and the calls of the segment search in portable.c, which the vector kernels use for
// plays.
#pragma once

#include "fast/marbles/bits.h"
#include "fast/x86.h"

enum {
    BOARD_NODES =
        2 * (32 * 32 + 32), // an axis has at most 32 segments; a shared one has two orders
};

// For each pattern of walls in a line, the places where a marble stops, as the line bits of ids.
struct line_stops {
    alignas(16) uint16_t of[256][8];
};

struct segments {
    struct line_stops lines;
    // By id, for the current board. An id that falls leads to stops that no real node has.
    alignas(32) uint16_t stops[256];
    // By 256 + red - blue. Added to a node whose marbles share a segment, it makes the one that is
    // behind stop one place short.
    uint32_t step_back[512];
    uint32_t queue[BOARD_NODES + 2];
    uint16_t parent[BOARD_NODES + 2]; // twice the parent's place in the queue, plus its side
    uint16_t stamp;                   // of the current board
    uint16_t stamps[1 << 16];         // by key
};

// Both take a struct segments.
void segments_prepare(void *memory);
int segments_play(void *segments, const ts_board *board, int limit, char *play); // needs AVX2
