// Breadth-first search over a queue of 16-bit states, with a visited bitset.
//
//     state    | 15 ... 9 | 8 ... 0 |        visited: bit s says that a roll has landed on square s
//              |   pips   | square  |
//
// A count of rolls needs nine bits too, so it is not in the state: the queue is taken a level at a
// time. As in fast/snakes/packed.c, one mask gives all of a square's new landings. Invariant: a
// landing is taken once, in the level of the fewest rolls that reach it.
#include "fast/kernel.h"
#include "puzzles/zigzag/board.h"

enum { SQUARE_BITS = 9, SQUARE_MASK = (1 << SQUARE_BITS) - 1 };

static void write_play(const uint16_t *queue, const uint16_t *parent, unsigned at, int rolls,
                       char *play) {
    play[rolls] = '\0';
    for (; rolls > 0; at = parent[at])
        play[--rolls] = (char)('0' + (queue[at] >> SQUARE_BITS));
}

ALWAYS_INLINE int search(const struct dice_board *dice_board, int limit, char *play) {
    unsigned goal = (unsigned)goal_of(dice_board);
    uint8_t landed[ZIGZAG_SQUARES / 8 + 2] = {0};
    uint16_t queue[ZIGZAG_SQUARES];
    uint16_t parent[ZIGZAG_SQUARES];
    queue[0] = FIRST_SQUARE;

    unsigned head = 0;
    unsigned tail = 1;
    for (int rolls = 1; rolls <= limit && head < tail; rolls++)
        for (unsigned level_end = tail; head < level_end; head++) {
            unsigned square = queue[head] & SQUARE_MASK;
            uint8_t *pair = &landed[square / 8];
            unsigned known = pair[0] | (unsigned)pair[1] << 8;
            unsigned fresh = 0x7eU << square % 8 & ~known;
            if (!fresh)
                continue;
            known |= fresh;
            pair[0] = (uint8_t)known;
            pair[1] = (uint8_t)(known >> 8);
            // The goal is met before any square past it, so the loop needs no other bound.
            for (fresh >>= square % 8; fresh; fresh &= fresh - 1, tail++) {
                unsigned pips = (unsigned)__builtin_ctz(fresh);
                unsigned next = dice_board->lands[square + pips];
                queue[tail] = (uint16_t)(pips << SQUARE_BITS | next);
                if (play)
                    parent[tail] = (uint16_t)head;
                if (next != goal)
                    continue;
                if (play)
                    write_play(queue, parent, tail, rolls, play);
                return rolls;
            }
        }
    return NO_WIN;
}

static int solve(void *, const ts_board *board, int limit, char *play) {
    const struct dice_board *dice_board = &as_zigzag(board)->dice_board;
    return play ? search(dice_board, limit, play) : search(dice_board, limit, NULL);
}

const struct kernel zigzag_packed = {.name = "packed", .solve = solve};
