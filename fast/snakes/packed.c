// Breadth-first search over a queue of 16-bit states, with a visited bitset.
//
//     state    | 15 ... 8 | 7 ... 0 |        visited: bit s of two 64-bit words is square s
//              |  rolls   | square  |
//
// Invariant: a square is queued once, with the fewest rolls that reach it.
#include "fast/kernel.h"
#include "puzzles/snakes/board.h"

ALWAYS_INLINE int search(const uint8_t *lands, int limit, char *play) {
    uint64_t visited[2] = {UINT64_C(1) << SNAKES_START, 0};
    uint16_t queue[SNAKES_GOAL + 1];
    uint8_t parent[SNAKES_GOAL + 1];
    char face[SNAKES_GOAL + 1];
    queue[0] = SNAKES_START;

    for (unsigned head = 0, tail = 1; head < tail; head++) {
        unsigned square = queue[head] & 0xffU;
        unsigned rolls = (queue[head] >> 8) + 1U;
        if ((int)rolls > limit)
            break;
        // The goal is met before any square past it, so the loop needs no other bound.
        for (unsigned pips = 1; pips <= SNAKES_DIE; pips++) {
            unsigned next = lands[square + pips];
            queue[tail] = (uint16_t)(rolls << 8 | next);
            if (play) {
                parent[tail] = (uint8_t)head;
                face[tail] = (char)('0' + pips);
            }
            if (next == SNAKES_GOAL) {
                if (play) {
                    play[rolls] = '\0';
                    for (unsigned at = tail, i = rolls; i > 0; at = parent[at])
                        play[--i] = face[at];
                }
                return (int)rolls;
            }
            tail += (unsigned)(~visited[next >> 6] >> (next & 63) & 1);
            visited[next >> 6] |= UINT64_C(1) << (next & 63);
        }
    }
    return NO_WIN;
}

static int solve(void *scratch, const ts_board *board, int limit, char *play) {
    (void)scratch;
    const uint8_t *lands = as_snakes(board)->lands;
    return play ? search(lands, limit, play) : search(lands, limit, NULL);
}

const struct kernel snakes_packed = {.name = "packed", .solve = solve};
