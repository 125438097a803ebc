// Breadth-first search over a queue of 16-bit states, with a visited bitset.
//
//     state    | 15 ... 13 |    12    | 11 ... 6 | 5 ... 0 |      a cell is 8 * row + column
//              |     0     | vertical |   blue   |   red   |
//
// The low 12 bits index the 512-byte bitset. `vertical` is the axis to tilt next: after a tilt
// only the other axis can lead anywhere new. A marble slides by counting zeros in its line's walls.
//
// Invariant: a pair of cells is queued once, at the level of the fewest tilts that reach it.
// Reaching it again along the other axis adds nothing, since tilting back along the first
// leads where the state before it already led.
#include "fast/marbles/bits.h"

enum { STATES = 64 * 64, VERTICAL = 1 << 12 };

struct scratch {
    uint16_t queue[STATES + 2];
    uint16_t parent[STATES + 2]; // twice the parent's place in the queue, plus the side tilted to
};

// Swaps the row and column of both cells.
static unsigned flip(unsigned state) {
    return (state & 0x1c7) << 3 | (state >> 3 & 0x1c7);
}

// The cells at which a marble stops on each side: at a wall, or in the hole.
struct stops {
    unsigned side[2];
};

ALWAYS_INLINE struct stops slide(uint64_t walls, uint64_t hole, unsigned cell) {
    unsigned line = cell & 56;
    unsigned place = cell & 7;
    unsigned blocked = (unsigned)(walls >> line) & 0xff;
    unsigned sink = (unsigned)(hole >> line) & 0xff;
    unsigned low_ends = (blocked << 1 | 1 | sink) & ((2U << place) - 1);
    unsigned high_ends = (blocked >> 1 | 0x80 | sink) >> place;
    return (struct stops){
        {line + 31 - (unsigned)__builtin_clz(low_ends), cell + (unsigned)__builtin_ctz(high_ends)}};
}

static void write_play(const struct scratch *scratch, unsigned step, int tilts, char *play) {
    play[tilts] = '\0';
    for (; tilts > 0; step = scratch->parent[step / 2])
        play[--tilts] = "LRUD"[scratch->queue[step / 2] / VERTICAL * 2 + step % 2];
}

ALWAYS_INLINE int search(struct scratch *scratch, const struct marbles_board *board, int limit,
                         char *play) {
    // A vertical tilt is a horizontal one on the transposed board.
    const uint64_t walls[2] = {board->walls, transpose(board->walls)};
    const unsigned holes[2] = {cell_index(board->hole), flip(cell_index(board->hole))};
    uint64_t visited[STATES / 64];
    // In parts, or gcc uses `rep stos`, which is slow to start.
#pragma GCC unroll 8
    for (size_t part = 0; part < STATES / 64; part += 8)
        memset(&visited[part], 0, 8 * sizeof *visited);
    uint16_t *queue = scratch->queue;
    unsigned start = cell_index(board->blue) << 6 | cell_index(board->red);
    visited[start >> 6] = UINT64_C(1) << (start & 63);
    queue[0] = (uint16_t)start;
    queue[1] = (uint16_t)(start | VERTICAL);

    unsigned head = 0;
    unsigned tail = 2;
    for (int tilts = 1; tilts <= limit && head < tail; tilts++) {
        for (unsigned level_end = tail; head < level_end; head++) {
            unsigned axis = queue[head] / VERTICAL;
            unsigned flipped = -axis;
            unsigned state = queue[head] % STATES;
            state ^= (state ^ flip(state)) & flipped;
            unsigned hole = holes[axis];
            struct stops reds = slide(walls[axis], UINT64_C(1) << hole, state & 63);
            struct stops blues = slide(walls[axis], UINT64_C(1) << hole, state >> 6);
            unsigned red_is_lower = (state & 63) < state >> 6;
#pragma GCC unroll 2
            for (unsigned side = 0; side < 2; side++) {
                unsigned red = reds.side[side];
                unsigned blue = blues.side[side];
                unsigned blue_stays = blue != hole;
                if ((red == hole) & blue_stays) {
                    if (play)
                        write_play(scratch, 2 * head + side, tilts, play);
                    return tilts;
                }
                // On one cell, the marble that was behind steps back.
                unsigned back = (red == blue) * (red_is_lower == side ? 1U : 1U << 6);
                unsigned next = (blue << 6 | red) + (side ? -back : back);
                next ^= (next ^ flip(next)) & flipped;
                uint64_t fresh = (uint64_t)blue_stays << (next & 63) & ~visited[next >> 6];
                visited[next >> 6] |= fresh;
                queue[tail] = (uint16_t)(next | (1 - axis) * VERTICAL);
                if (play)
                    scratch->parent[tail] = (uint16_t)(2 * head + side);
                tail += fresh != 0;
            }
        }
    }
    return NO_WIN;
}

static int solve(void *scratch, const ts_board *board, int limit, char *play) {
    return play ? search(scratch, as_marbles(board), limit, play)
                : search(scratch, as_marbles(board), limit, NULL);
}

const struct kernel marbles_packed = {
    .name = "packed", .scratch_size = sizeof(struct scratch), .solve = solve};
