// A BFS for rush.c over bitboards, which are sets of cells. Cell (row, col) is bit 8 * row + col.
// The bits to the right of the lot and under it count as walls.
//
//      0  1  2  3  4  5  #  #
//      8  9 10 11 12 13  #  #
//     16 17 18 19 20 21  #  #     <- the red car's row
//     ...
//
// Vehicles have no names here. Those of one lane cannot pass each other, so the cells that they
// cover say where each is. One shift finds all that can slide one way, and the others cost nothing.
//
// With -DMISTAKE it has a bug, for docs/rush-hour.md to find.
#include "rush.c" // NOLINT(bugprone-suspicious-include): for its struct

#include <string.h>

enum { ALONG = 1, DOWN = 8 }; // from a cell to the next
enum { MOST_LOTS = 1 << 20, FIRST_SLOT_BITS = 13, MOST_SLOT_BITS = 23 };

static const uint64_t WHOLE_LOT = 0x3f3f3f3f3f3f;

struct lot {
    uint64_t lying, upright; // the vehicles of each kind
    uint64_t trucks;         // those of three cells
};

// Every lot met so far, in the order of its moves. No board reaches more than 541,934.
static struct lot queue[MOST_LOTS];
static uint32_t tail;
// A hash table of places in the queue, where 0 is none. It starts small, to stay in the cache.
static uint32_t slots[1 << MOST_SLOT_BITS];
static int slot_bits;

static bool are_same(const struct lot *one, const struct lot *other) {
#ifdef MISTAKE
    return (one->lying | one->upright) == (other->lying | other->upright);
#else
    return ((one->lying ^ other->lying) | (one->upright ^ other->upright)) == 0;
#endif
}

static inline uint32_t *slot_of(const struct lot *lot) {
    uint64_t slot = (lot->lying | lot->upright) * 0x9e3779b97f4a7c15U >> (64 - slot_bits);
    while (slots[slot] && !are_same(&queue[slots[slot]], lot))
        slot = (slot + 1) & ((1U << slot_bits) - 1);
    return &slots[slot];
}

static void resize_table(int bits) {
    slot_bits = bits;
    memset(slots, 0, sizeof *slots << bits);
    for (uint32_t i = 1; i < tail; i++)
        *slot_of(&queue[i]) = i;
}

static inline void visit(struct lot lot) {
    uint32_t *slot = slot_of(&lot);
    if (*slot)
        return;
    *slot = tail;
    queue[tail++] = lot;
}

static inline uint64_t shifted(uint64_t cells, int by) {
    return by > 0 ? cells << by : cells >> -by;
}

// Visits every slide one way. A step fills the cell ahead of a vehicle, and frees its last.
[[gnu::always_inline]] static inline void slide_all(struct lot from, uint64_t empty, int step) {
    bool is_along = step == ALONG || step == -ALONG;
    uint64_t fronts = (is_along ? from.lying : from.upright) & shifted(empty, -step);
    for (; fronts; fronts &= fronts - 1) {
        uint64_t front = fronts & -fronts;
        uint64_t if_truck = from.trucks & front ? UINT64_MAX : 0;
        uint64_t last = if_truck ? shifted(front, -2 * step) : shifted(front, -step);
        uint64_t change = last | shifted(front, step);
        struct lot lot = from;
        do {
            *(is_along ? &lot.lying : &lot.upright) ^= change;
            lot.trucks ^= change & if_truck;
            visit(lot);
            change = shifted(change, step);
            front = shifted(front, step);
        } while (shifted(front, step) & empty);
    }
}

static uint64_t bit_of(int row, int col) {
    return UINT64_C(1) << (DOWN * row + col);
}

static struct lot first_lot(const struct ts_puzzle *board) {
    struct lot lot = {0};
    for (const struct vehicle *v = board->vehicles; v < board->vehicles + board->count; v++)
        for (int i = v->place; i < v->place + v->length; i++) {
            uint64_t cell = v->is_upright ? bit_of(i, v->lane) : bit_of(v->lane, i);
            *(v->is_upright ? &lot.upright : &lot.lying) |= cell;
            lot.trucks |= v->length == 3 ? cell : 0;
        }
    return lot;
}

int ts_puzzle_fewest(const struct ts_puzzle *board) {
    uint64_t floor = WHOLE_LOT;
    for (int i = 0; i < CELLS; i++)
        floor &= board->cells[i] == 'x' ? ~bit_of(i / SIDE, i % SIDE) : UINT64_MAX;
    const struct lot first = first_lot(board);
    const uint64_t exit_row = WHOLE_LOT & 0xffU << DOWN * EXIT_ROW;
    const uint64_t ahead = exit_row & -bit_of(EXIT_ROW, board->vehicles[0].place + 2);
    if (!ahead)
        return 0;
    if (ahead & (first.lying | ~floor))
        return -1;

    tail = 1;
    resize_table(FIRST_SLOT_BITS);
    visit(first);
    for (uint32_t head = 1, moves = 1; head < tail; moves++)
        for (uint32_t end = tail; head < end; head++) {
            struct lot lot = queue[head];
            // The red car is the last to lie in its row, so it has the highest bit if its way is
            // clear.
            if ((lot.lying & exit_row) > (lot.upright & exit_row))
                return (int)moves;
            if (tail > 1U << slot_bits >> 2)
                resize_table(slot_bits + 2);
            uint64_t empty = floor & ~(lot.lying | lot.upright);
            slide_all(lot, empty, ALONG);
            slide_all(lot, empty, -ALONG);
            slide_all(lot, empty, DOWN);
            slide_all(lot, empty, -DOWN);
        }
    return -1;
}
