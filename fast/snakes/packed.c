// Breadth-first search over a queue of 16-bit states, with a visited bitset.
//
//     state    | 15 ... 8 | 7 ... 0 |        visited: bit s says that a roll has landed on square s
//              |  rolls   | square  |
//
// The bitset is over landings, and not over where they lead. So one mask gives all of a square's
// new ones, and each is looked up once. Invariant: a landing is taken once, with the fewest rolls.
#include "fast/kernel.h"
#include "puzzles/snakes/board.h"

__extension__ typedef unsigned __int128 squares;

ALWAYS_INLINE int search(const uint8_t *lands, int limit, char *play) {
    squares landed = 0;
    uint16_t queue[SNAKES_GOAL + 1];
    uint8_t parent[SNAKES_GOAL + 1];
    char face[SNAKES_GOAL + 1];
    queue[0] = SNAKES_START;

    for (unsigned head = 0, tail = 1; head < tail; head++) {
        unsigned square = queue[head] & 0xffU;
        unsigned rolls = (queue[head] >> 8) + 1U;
        if ((int)rolls > limit)
            break;
        unsigned fresh = (unsigned)(~landed >> square) & 0x7eU; // bit p is a roll of p
        landed |= (squares)0x7e << square;
        // The goal is met before any square past it, so the loop needs no other bound.
        for (; fresh; fresh &= fresh - 1, tail++) {
            unsigned pips = (unsigned)__builtin_ctz(fresh);
            unsigned next = lands[square + pips];
            queue[tail] = (uint16_t)(rolls << 8 | next);
            if (play) {
                parent[tail] = (uint8_t)head;
                face[tail] = (char)('0' + pips);
            }
            if (next != SNAKES_GOAL)
                continue;
            if (play) {
                play[rolls] = '\0';
                for (unsigned at = tail, i = rolls; i > 0; at = parent[at])
                    play[--i] = face[at];
            }
            return (int)rolls;
        }
    }
    return NO_WIN;
}

static int solve(void *, const ts_board *board, int limit, char *play) {
    const uint8_t *lands = as_snakes(board)->lands;
    return play ? search(lands, limit, play) : search(lands, limit, NULL);
}

const struct kernel snakes_packed = {.name = "packed", .solve = solve};
