// Breadth-first search over pairs of segments: the `portable` kernel, for any CPU.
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
#include "fast/marbles/segments.h"

enum {
    ID_FALLS = 0x80,
    ID_COLUMNS = 0x40,
    ID_LINE = 8, // one place along an axis is one line along the other
    BOTH_STOPS = 0x0101,
    FLOOD_STEPS = 10,
};

// Where a node's low stops lie in memory. The high ones are beside them.
enum { RED_BYTE = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 3 : 0, BLUE_BYTE = RED_BYTE ^ 2 };

void segments_prepare(void *memory) {
    struct segments *segments = memory;
    for (unsigned walls = 0; walls < 256; walls++)
        for (unsigned place = 0; place < 8; place++) {
            unsigned low = place;
            unsigned high = place;
            while (low > 0 && !(walls >> (low - 1) & 1))
                low--;
            while (high < 7 && !(walls >> (high + 1) & 1))
                high++;
            segments->lines.of[walls][place] = (uint16_t)(low * ID_LINE | high * ID_LINE << 8);
        }
    // No marble falls toward the low side from place 0, so these stops are no real segment's.
    // They leave room for a step back, and keep ID_FALLS after it.
    for (unsigned id = ID_FALLS; id < 256; id++)
        segments->stops[id] = ID_FALLS | 0xff << 8;
    for (unsigned i = 0; i < 512; i++)
        segments->step_back[i] = i < 256
                                     ? (ID_LINE << 16) - (ID_LINE << 8)     // blue low, red high
                                     : ID_LINE - ((uint32_t)ID_LINE << 24); // red low, blue high
}

// Writes the play that reaches the node at `place` in the queue and then wins.
static void write_play(const struct segments *segments, size_t place, int tilts, char *play) {
    unsigned side = !(segments->queue[place] & ID_FALLS); // red can fall on one side only
    play[tilts] = '\0';
    while (tilts > 0) {
        // A node's stops lie along the other axis than the tilt that makes them.
        play[--tilts] = (segments->queue[place] & ID_COLUMNS ? "LR" : "UD")[side];
        side = segments->parent[place] % 2;
        place = segments->parent[place] / 2;
    }
}

ALWAYS_INLINE unsigned id_in_row(struct cell cell) {
    return cell_index(cell);
}

ALWAYS_INLINE unsigned id_in_column(struct cell cell) {
    return ID_COLUMNS | transposed_index(cell);
}

// The stops, still without their own line, of marbles that roll into a hole at this place.
ALWAYS_INLINE uint16_t stops_beside(unsigned hole_place) {
    return (uint16_t)((hole_place + 1) * ID_LINE | ((hole_place - 1) * ID_LINE & 0x7f) << 8);
}

// Nonzero if red falls on a side where blue does not.
ALWAYS_INLINE uint32_t red_falls_alone(uint32_t reds, uint32_t blues) {
    return reds & ~blues & ID_FALLS * BOTH_STOPS;
}

struct cursor {
    size_t head, tail, level_end;
    int tilts;
    uint32_t stamp;
};

// Queues the node that one side of the head leads to, if it is new. True if that node wins.
ALWAYS_INLINE bool follow_side(struct segments *segments, struct cursor *cursor, size_t side,
                               bool with_play) {
    const uint8_t *node = (const uint8_t *)&segments->queue[cursor->head];
    size_t red = node[RED_BYTE ^ side];
    size_t blue = node[BLUE_BYTE ^ side];
    uint32_t reds = segments->stops[red];
    uint32_t blues = segments->stops[blue];
    uint32_t shared = (uint32_t)(((uint64_t)(reds ^ blues) - 1) >> 32);
    uint32_t next = (blues << 16 | reds) + (shared & segments->step_back[256 + red - blue]);
    segments->queue[cursor->tail] = next;
    if (with_play)
        segments->parent[cursor->tail] = (uint16_t)(2 * cursor->head + side);
    if (red_falls_alone(reds, blues))
        return true;
    // Stamps only grow, so the difference is negative for a new key.
    uint16_t *seen = &segments->stamps[(uint16_t)(next >> 8)];
    cursor->tail += ((*seen - cursor->stamp) & (uint32_t)(blue - ID_FALLS)) >> 31;
    *seen = (uint16_t)cursor->stamp;
    return false;
}

// Moves on to the next node. False if there is none within the limit.
ALWAYS_INLINE bool advance(struct cursor *cursor, int limit) {
    bool level_ends = ++cursor->head >= cursor->level_end;
    cursor->tilts += level_ends;
    cursor->level_end ^= (cursor->level_end ^ cursor->tail) & -(size_t)level_ends;
    return cursor->head < cursor->tail && cursor->tilts <= limit;
}

// Searches the board whose stops are in segments->stops.
ALWAYS_INLINE int segments_search(struct segments *segments, const struct marbles_board *board,
                                  int limit, char *play) {
    if (limit == 0)
        return NO_WIN;
    if (++segments->stamp == 0) {
        memset(segments->stamps, 0, sizeof segments->stamps);
        segments->stamp = 1;
    }
    // The start is a node too: its "sides" are the two axes.
    segments->queue[0] = id_in_row(board->red) | id_in_column(board->red) << 8 |
                         id_in_row(board->blue) << 16 | id_in_column(board->blue) << 24;
    struct cursor cursor = {.tail = 1, .level_end = 1, .tilts = 1, .stamp = segments->stamp};

    // At first a flood from the hole runs alongside.
    uint64_t flood = cell_bit(board->hole);
    for (int step = 0; step < FLOOD_STEPS; step++) {
        if (follow_side(segments, &cursor, 0, play) || follow_side(segments, &cursor, 1, play))
            goto won;
        uint64_t wider = spread(flood, ~board->walls);
        if (settles_short(flood, wider, board->red) || !advance(&cursor, limit))
            return NO_WIN;
        flood = wider;
    }
    while (!follow_side(segments, &cursor, 0, play) && !follow_side(segments, &cursor, 1, play))
        if (!advance(&cursor, limit))
            return NO_WIN;
won:
    if (play)
        write_play(segments, cursor.tail, cursor.tilts, play);
    return cursor.tilts;
}

static const uint64_t FOUR_CELLS = 0x0001000100010001U;

// Fills in the stops along one axis, four cells to a 64-bit word.
ALWAYS_INLINE void build_stops(struct segments *segments, uint64_t blocked, unsigned hole_id) {
    unsigned axis = hole_id & ID_COLUMNS;
    uint16_t *stops = &segments->stops[axis];
#pragma GCC unroll 8
    for (unsigned line = 0; line < 8; line++) {
        const uint16_t *places = segments->lines.of[blocked >> 8 * line & 0xff];
        uint16_t built[8];
        for (unsigned place = 0; place < 8; place++)
            built[place] = (uint16_t)(places[place] | ((axis ^ ID_COLUMNS) | line) * BOTH_STOPS);
        memcpy(&stops[(size_t)line * 8], built, sizeof built);
    }

    // In the hole's line, mark each stop beside the hole. Adding 0x7f carries unless a byte is 0.
    unsigned line = hole_id >> 3 & 7;
    uint64_t words[2];
    memcpy(words, segments->lines.of[blocked >> 8 * line & 0xff], sizeof words);
    for (int i = 0; i < 2; i++) {
        uint64_t differs =
            (words[i] ^ stops_beside(hole_id & 7) * FOUR_CELLS) + 0x7f7f * FOUR_CELLS;
        words[i] |= (~differs & 0x8080 * FOUR_CELLS) |
                    ((axis ^ ID_COLUMNS) | line) * (BOTH_STOPS * FOUR_CELLS);
    }
    memcpy(&stops[(size_t)line * 8], words, sizeof words);
}

ALWAYS_INLINE int search_board(void *segments, const ts_board *any, int limit, char *play) {
    const struct marbles_board *board = as_marbles(any);
    uint64_t blocked = board->walls | cell_bit(board->hole);
    build_stops(segments, blocked, id_in_row(board->hole) & 63);
    build_stops(segments, transpose(blocked), id_in_column(board->hole));
    return play ? segments_search(segments, board, limit, play)
                : segments_search(segments, board, limit, NULL);
}

static int solve(void *segments, const ts_board *board, int limit, char *play) {
    return search_board(segments, board, limit, play);
}

#ifdef HAS_X86_VECTORS
AVX2_FUNCTION __attribute__((nonnull)) int segments_play(void *segments, const ts_board *board,
                                                         int limit, char *play) {
    return search_board(segments, board, limit, play);
}
#endif

const struct kernel marbles_portable = {.name = "portable",
                                        .scratch_size = sizeof(struct segments),
                                        .prepare = segments_prepare,
                                        .solve = solve};
