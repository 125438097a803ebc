// Every set of N ladders and M snakes with distinct ends in 2 to 99. With k = N + M there are
//
//     C(98, 2k)  *  (2k - 1)(2k - 3)...1  *  C(k, N)
//     the ends      their pairings          which pairs go up
//
// Stored sweeps hold ranges of these numbers, so the order must never change.
#include "fuzz/puzzles/snakes/snakes.h"

#include <assert.h>

enum { ENDS = SNAKES_GOAL - 2, JUMPS_MAX = 5 }; // six jumps make more than 2^64 boards

static uint64_t choose(int n, int k) {
    uint64_t ways = k <= n;
    for (int i = 1; i <= k && ways; i++)
        ways = ways * (uint64_t)(n - k + i) / (uint64_t)i;
    return ways;
}

// The k numbers below n, largest first, that have this rank among all such sets.
static void unrank_subset(uint64_t rank, int n, int k, int *members) {
    for (; k > 0; k--) {
        int low = k - 1;
        while (n - low > 1) {
            int middle = (low + n) / 2;
            *(choose(middle, k) <= rank ? &low : &n) = middle;
        }
        rank -= choose(low, k);
        *members++ = n = low;
    }
}

static const char *count_boards(const int size[2], uint64_t *count) {
    if (size[0] < 0 || size[1] < 0)
        return "the numbers of ladders and snakes cannot be negative";
    if (size[0] > JUMPS_MAX || size[1] > JUMPS_MAX - size[0])
        return "more than five jumps make more boards than can be numbered";
    int jumps = size[0] + size[1];
    *count = choose(ENDS, 2 * jumps) * choose(jumps, size[0]);
    for (int partners = 2 * jumps - 1; partners > 1; partners -= 2)
        *count *= (uint64_t)partners;
    return NULL;
}

static void board_at(const int size[2], uint64_t index, ts_board *board) {
    int jumps = size[0] + size[1];
    int ladders[JUMPS_MAX] = {0};
    uint64_t kinds = choose(jumps, size[0]);
    assert(kinds > 0);
    unrank_subset(index % kinds, jumps, size[0], ladders);
    index /= kinds;
    int partners[JUMPS_MAX] = {0};
    for (int i = 0; i < jumps; i++) {
        uint64_t choices = (uint64_t)(2 * (jumps - i) - 1);
        partners[i] = (int)(index % choices);
        index /= choices;
    }
    int ends[2 * JUMPS_MAX] = {0};
    unrank_subset(index, ENDS, 2 * jumps, ends);

    // The last free end takes a partner, whose place goes to the free end before it.
    struct snakes_board *snakes = snakes_clear(board);
    for (int i = 0, unpaired = 2 * jumps; i < jumps; i++, unpaired -= 2) {
        int one = 2 + ends[unpaired - 1];
        int other = 2 + ends[partners[i]];
        ends[partners[i]] = ends[unpaired - 2];
        bool is_ladder = false;
        for (int j = 0; j < size[0]; j++)
            is_ladder |= ladders[j] == i;
        if (is_ladder == (one < other))
            snakes_add(snakes, one, other);
        else
            snakes_add(snakes, other, one);
    }
}

const struct numbering snakes_numbering = {
    .options = {"ladders", "snakes"},
    .help = {"snakes: the number of ladders", "snakes: the number of snakes"},
    .count = count_boards,
    .board_at = board_at,
};
