// Breadth-first search over pairs of segments: the search of the `portable` and `avx2` kernels.
//
// A segment is a run of floor in one row or column; walls and the hole end it. Once a tilt has
// been made only the other axis can lead anywhere new, and both tilts along it depend only on the
// segments that the marbles are in, and on their order if they share one.
//
//     id      |   7   |    6    | 5 4 3 | 2 1 0 |     a cell, seen along one axis
//             | falls | columns | line  | place |
//
//     stops   | high stop | low stop |                two ids on the OTHER axis, one table look-up
//
//     node    | blue high | blue low | red high | red low |      where both tilts lead
//                         '---------key---------'
//
// Invariant: a node is queued once, at the level of the fewest tilts that leave the marbles in
// its segments. Its key names both segments and the order, and is stamped when it is queued.
#pragma once

#include "fast/marbles_bits.h"

#include <string.h>

enum {
    ID_FALLS = 0x80,
    ID_COLUMNS = 0x40,
    ID_LINE = 8, // one place along an axis is one line along the other
    BOTH_STOPS = 0x0101,
    NODES_MAX = 2 * (32 * 32 + 32), // an axis has at most 32 segments; a shared one has two orders
};

// Added to a node whose marbles share a segment: the one that is behind stops one place short.
static const uint32_t RED_IS_LOWER = (ID_LINE << 16) - (ID_LINE << 8);
static const uint32_t BLUE_IS_LOWER = ID_LINE - ((uint32_t)ID_LINE << 24);

// For each pattern of walls in a line, the places where a marble stops, as the line bits of ids.
struct line_stops {
    _Alignas(16) uint16_t of[256][8];
};

struct segments {
    struct line_stops lines;
    // By id, for the board in hand. An id that falls leads to stops that no real node has.
    _Alignas(32) uint16_t stops[256];
    uint32_t queue[NODES_MAX + 2];
    uint16_t parent[NODES_MAX + 2]; // twice the parent's place in the queue, plus its side
    uint16_t stamp;                 // of the board in hand
    uint16_t stamps[1 << 16];       // by key
};

void segments_prepare(void *memory);

// Writes the play that reaches the node at `place` in the queue and then wins.
void segments_write_play(const struct segments *segments, size_t place, int tilts, char *play);

ALWAYS_INLINE unsigned id_in_row(struct cell cell) {
    return cell_index(cell);
}

ALWAYS_INLINE unsigned id_in_column(struct cell cell) {
    return ID_COLUMNS | cell_index((struct cell){cell.col, cell.row});
}

// The stops, still without their own line, of marbles that roll into a hole at this place.
ALWAYS_INLINE uint16_t stops_beside(unsigned hole_place) {
    return (uint16_t)((hole_place + 1) * ID_LINE | ((hole_place - 1) * ID_LINE & 0x7f) << 8);
}

ALWAYS_INLINE uint32_t node_of(const uint16_t *stops, unsigned red, unsigned blue) {
    uint32_t reds = stops[red];
    uint32_t blues = stops[blue];
    uint32_t shared = -(uint32_t)(reds == blues);
    return (blues << 16 | reds) + (shared & (red < blue ? RED_IS_LOWER : BLUE_IS_LOWER));
}

// Nonzero if red falls on a side where blue does not.
ALWAYS_INLINE uint32_t node_wins(uint32_t node) {
    return node & ~node >> 16 & ID_FALLS * BOTH_STOPS;
}

ALWAYS_INLINE size_t push(struct segments *segments, size_t tail, uint32_t node, uint16_t stamp,
                          unsigned blue) {
    uint16_t *seen = &segments->stamps[(uint16_t)(node >> 8)];
    size_t fresh = (*seen != stamp) & (blue < ID_FALLS);
    *seen = stamp;
    segments->queue[tail] = node;
    return tail + fresh;
}

// Searches the board whose stops are in segments->stops.
ALWAYS_INLINE int segments_search(struct segments *segments, const struct marbles_board *board,
                                  int limit, char *play) {
    if (++segments->stamp == 0) {
        memset(segments->stamps, 0, sizeof segments->stamps);
        segments->stamp = 1;
    }
    const uint16_t stamp = segments->stamp;
    const uint64_t open = ~board->walls;
    const uint64_t red_cell = cell_bit(board->red);
    uint64_t flood = cell_bit(board->hole);

    // The start is a node too: its "sides" are the two axes.
    uint32_t node = id_in_row(board->red) | id_in_column(board->red) << 8 |
                    id_in_row(board->blue) << 16 | id_in_column(board->blue) << 24;
    size_t head = 0;
    size_t tail = 0;
    size_t level_end = 0;
    for (int tilts = 1; tilts <= limit;) {
        unsigned blue_low = node >> 16 & 0xff;
        unsigned blue_high = node >> 24;
        uint32_t low = node_of(segments->stops, node & 0xff, blue_low);
        uint32_t high = node_of(segments->stops, node >> 8 & 0xff, blue_high);
        if (node_wins(low) | node_wins(high)) {
            if (play) {
                segments->queue[tail] = node_wins(low) ? low : high;
                segments->parent[tail] = (uint16_t)(2 * (head - 1) + !node_wins(low));
                segments_write_play(segments, tail, tilts, play);
            }
            return tilts;
        }
        if (play)
            segments->parent[tail] = (uint16_t)(2 * (head - 1));
        tail = push(segments, tail, low, stamp, blue_low);
        if (play)
            segments->parent[tail] = (uint16_t)(2 * (head - 1) + 1);
        tail = push(segments, tail, high, stamp, blue_high);

        // A flood from the hole runs alongside. If it settles short of red, nothing wins.
        uint64_t wider = spread(flood, open);
        if ((head == tail) | (((wider ^ flood) | (wider & red_cell)) == 0))
            break;
        flood = wider;

        size_t level_ends = -(size_t)(head == level_end);
        tilts -= (int)level_ends;
        level_end ^= (level_end ^ tail) & level_ends;
        node = segments->queue[head++];
    }
    return NO_WIN;
}
