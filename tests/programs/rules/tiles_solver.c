// A bitset BFS for tiles.c. A state is the rank of a tray among all orders of its tiles, and since
// 8! is 40,320, that fits 16 bits. The first call for each width makes a table of the moves.
#include "tiles.c" // NOLINT(bugprone-suspicious-include): for its struct

#include <stdint.h>

enum { STATES = 40320, WAYS = 3 }; // the gap goes left, right, or to the other row

static uint16_t after[5][STATES][WAYS]; // by width; a move that cannot be made stays put
static bool has_table[5];

static uint16_t rank_of(const char *tiles, int count) {
    int rank = 0;
    for (int i = 0; i < count; i++) {
        rank *= count - i;
        for (int later = i + 1; later < count; later++)
            rank += tiles[later] < tiles[i];
    }
    return (uint16_t)rank;
}

static void swap(char *tiles, int one, int other) {
    char held = tiles[one];
    tiles[one] = tiles[other];
    tiles[other] = held;
}

// For every order of the tiles from `fixed` on.
static void fill_table(char *tiles, int cols, int fixed) {
    int count = 2 * cols;
    for (int i = fixed; i < count; i++) {
        swap(tiles, fixed, i);
        fill_table(tiles, cols, fixed + 1);
        swap(tiles, fixed, i);
    }
    if (fixed < count)
        return;
    int gap = (int)(strchr(tiles, '0') - tiles);
    int places[WAYS] = {gap - (gap % cols > 0), gap + (gap % cols < cols - 1),
                        (gap + cols) % count};
    uint16_t *row = after[cols][rank_of(tiles, count)];
    for (int way = 0; way < WAYS; way++) {
        swap(tiles, gap, places[way]);
        row[way] = rank_of(tiles, count);
        swap(tiles, gap, places[way]);
    }
}

int ts_puzzle_fewest(const struct ts_puzzle *board) {
    int count = 2 * board->cols;
    char in_order[9] = "1234567";
    in_order[count - 1] = '0';
    if (!has_table[board->cols])
        fill_table(in_order, board->cols, 0);
    has_table[board->cols] = true;

    const uint16_t goal = rank_of(in_order, count);
    uint64_t seen[STATES / 64] = {0};
    uint16_t queue[STATES];
    queue[0] = rank_of(board->tiles, count);
    seen[queue[0] / 64] |= UINT64_C(1) << queue[0] % 64;
    for (int moves = 0, head = 0, tail = 1; head < tail; moves++) {
        if (seen[goal / 64] >> goal % 64 & 1)
            return moves;
        for (int end = tail; head < end; head++)
            for (int way = 0; way < WAYS; way++) {
                uint16_t next = after[board->cols][queue[head]][way];
                queue[tail] = next;
                tail += (int)(~seen[next / 64] >> next % 64 & 1);
                seen[next / 64] |= UINT64_C(1) << next % 64;
            }
    }
    return -1;
}
