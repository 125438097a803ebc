// Breadth-first search over a queue of 16-bit states, with a visited bitset.
//
//     state    | 15 ... 9 | 8 ... 0 |        visited: bit s of seven 64-bit words is square s
//              |   pips   | square  |
//
// A count of rolls needs nine bits too, so it is not in the state: the queue is taken a level at a
// time. Invariant: a square is queued once, in the level of the fewest rolls that reach it.
#include "fast/kernel.h"
#include "puzzles/zigzag/board.h"

enum { SQUARE_BITS = 9, SQUARE_MASK = (1 << SQUARE_BITS) - 1 };

static void write_play(const uint16_t *queue, const uint16_t *parent, unsigned at, int rolls,
                       char *play) {
    play[rolls] = '\0';
    for (; rolls > 0; at = parent[at])
        play[--rolls] = (char)('0' + (queue[at] >> SQUARE_BITS));
}

ALWAYS_INLINE int search(const struct track *track, int limit, char *play) {
    unsigned goal = (unsigned)track_goal(track);
    uint64_t visited[ZIGZAG_WORDS] = {UINT64_C(1) << TRACK_START};
    uint16_t queue[ZIGZAG_SQUARES];
    uint16_t parent[ZIGZAG_SQUARES];
    queue[0] = TRACK_START;

    unsigned head = 0;
    unsigned tail = 1;
    for (int rolls = 1; rolls <= limit && head < tail; rolls++)
        for (unsigned level_end = tail; head < level_end; head++) {
            unsigned square = queue[head] & SQUARE_MASK;
            // The goal is met before any square past it, so the loop needs no other bound.
            for (unsigned pips = 1; pips <= TRACK_DIE; pips++) {
                unsigned next = track->lands[square + pips];
                queue[tail] = (uint16_t)(pips << SQUARE_BITS | next);
                if (play)
                    parent[tail] = (uint16_t)head;
                if (next == goal) {
                    if (play)
                        write_play(queue, parent, tail, rolls, play);
                    return rolls;
                }
                tail += (unsigned)(~visited[next >> 6] >> (next & 63) & 1);
                visited[next >> 6] |= UINT64_C(1) << (next & 63);
            }
        }
    return NO_WIN;
}

static int solve(void *scratch, const ts_board *board, int limit, char *play) {
    (void)scratch;
    const struct track *track = &as_zigzag(board)->track;
    return play ? search(track, limit, play) : search(track, limit, NULL);
}

const struct kernel zigzag_packed = {.name = "packed", .solve = solve};
