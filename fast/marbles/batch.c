// The segment search (see segments.h) on many boards at once. It runs level by level on one
// queue that a group of boards shares, so no branch depends on any one board. A board is just 16
// bytes, the walls and hole of its rows and then its columns, and a byte shuffle looks a line up.
//
//     id      | 7 | 6 5 4 |    3    | 2 1 0 |      a cell, seen along the axis to tilt next
//             | 0 | place | columns | line  |
//
//     node    | word (16) | hole's two ids | blue, red high | blue, red low |
//
//     word    | board | blue's segment (5) | top bit of red |     the low six bits of red pick
//                                                                 the bit in that visited word
// Each level has two steps:
//
//     1. vector: tilt both states of eight nodes both ways, which gives 16 children
//     2. scalar: test and set each child's visited bit, and queue it without a branch
//
// Invariant: after level k the queue holds the nodes first reached by k tilts. A side on which blue
// falls is a copy of the other side. A board that has won has every visited bit set.
#include "fast/marbles/batch.h"

#include "fast/marbles/bits.h"
#include "fast/marbles/flood.h"

#include <string.h>

#ifdef HAS_X86_VECTORS

enum { COLUMNS = 8, PLACE_SHIFT = 4, WORD_SHIFT = 48 };

#define TABLE(...) _mm256_broadcastsi128_si256(_mm_setr_epi8(__VA_ARGS__))

AVX2_FUNCTION ALWAYS_INLINE __m256i bytes(int value) {
    return _mm256_set1_epi8((char)value);
}

AVX2_FUNCTION ALWAYS_INLINE __m256i pairs(int value) {
    return _mm256_set1_epi16((short)value);
}

AVX2_FUNCTION ALWAYS_INLINE __m256i high_nibbles(__m256i vector) {
    return _mm256_srli_epi16(vector, 4) & bytes(15);
}

ALWAYS_INLINE size_t word_of(const uint64_t *node) {
    uint16_t word;
    memcpy(&word, (const char *)node + WORD_SHIFT / 8, sizeof word);
    return word;
}

// Splitting two vectors of nodes into their halves leaves them in the order 0 1 4 5 | 2 3 6 7.
ALWAYS_INLINE size_t node_in_slot(size_t slot) {
    return (slot & 1) | (slot & 2) << 1 | (slot & 4) >> 1;
}

// The line of each id, from the board of the node in one slot of each lane.
AVX2_FUNCTION ALWAYS_INLINE __m256i look_up(const struct marbles_batch *batch,
                                            const uint64_t *nodes, size_t slot, __m256i ids) {
    const uint8_t *lines = (const uint8_t *)batch->lines;
    size_t low = word_of(&nodes[node_in_slot(slot)]) & -(size_t)VISITED_WORDS;
    size_t high = word_of(&nodes[node_in_slot(slot + 4)]) & -(size_t)VISITED_WORDS;
    return _mm256_shuffle_epi8(
        _mm256_loadu2_m128i((const void *)&lines[high], (const void *)&lines[low]), ids);
}

// The place before the nearest wall on each side, by the wall's nibble.
AVX2_FUNCTION ALWAYS_INLINE __m256i low_stops(__m256i walls, __m256i places) {
    walls &=
        _mm256_shuffle_epi8(TABLE(0, 1, 3, 7, 15, 31, 63, 127, 0, 0, 0, 0, 0, 0, 0, 0), places);
    return _mm256_max_epu8(
        _mm256_shuffle_epi8(TABLE(0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4), walls),
        _mm256_shuffle_epi8(TABLE(0, 5, 6, 6, 7, 7, 7, 7, 0, 0, 0, 0, 0, 0, 0, 0),
                            high_nibbles(walls)));
}

AVX2_FUNCTION ALWAYS_INLINE __m256i high_stops(__m256i walls, __m256i places) {
    walls &= _mm256_shuffle_epi8(TABLE(-2, -4, -8, -16, -32, -64, -128, 0, 0, 0, 0, 0, 0, 0, 0, 0),
                                 places);
    return _mm256_min_epu8(
        _mm256_shuffle_epi8(TABLE(7, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0),
                            walls & bytes(15)),
        _mm256_shuffle_epi8(TABLE(7, 3, 4, 3, 5, 3, 4, 3, 6, 3, 4, 3, 5, 3, 4, 3),
                            high_nibbles(walls)));
}

// Each pair of bytes is red and blue.
AVX2_FUNCTION ALWAYS_INLINE __m256i other_marble(__m256i vector) {
    return _mm256_shuffle_epi8(vector, TABLE(1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14));
}

// Step 1. Bit 4 * slot or 4 * slot + 2 of the result says that the node in that slot wins.
AVX2_FUNCTION ALWAYS_INLINE unsigned expand(const struct marbles_batch *batch,
                                            const uint64_t *nodes, uint64_t *children) {
    __m256 first = _mm256_loadu_ps((const void *)nodes);
    __m256 second = _mm256_loadu_ps((const void *)(nodes + 4));
    __m256i ids = _mm256_castps_si256(_mm256_shuffle_ps(first, second, 0x88));
    __m256i tags = _mm256_castps_si256(_mm256_shuffle_ps(first, second, 0xdd));
    __m256i walls = _mm256_blend_epi32(
        _mm256_blend_epi32(look_up(batch, nodes, 0, ids), look_up(batch, nodes, 1, ids), 0x22),
        _mm256_blend_epi32(look_up(batch, nodes, 2, ids), look_up(batch, nodes, 3, ids), 0x88),
        0xcc);

    // A stop is a line on the other axis, and the marble's own line is its place there.
    __m256i places = high_nibbles(ids);
    __m256i turned = _mm256_shuffle_epi8(
        TABLE(8, 24, 40, 56, 72, 88, 104, 120, 0, 16, 32, 48, 64, 80, 96, 112), ids);
    __m256i low = turned | low_stops(walls, places);
    __m256i high = turned | high_stops(walls, places);

    // A carry out of the hole's line lands in the axis bit, and then matches no stop.
    __m256i hole =
        _mm256_shuffle_epi8(tags, TABLE(0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12) |
                                      (_mm256_srli_epi16(turned, 3) & bytes(1)));
    __m256i falls_low = _mm256_cmpeq_epi8(_mm256_sub_epi8(low, bytes(1)), hole);
    __m256i falls_high = _mm256_cmpeq_epi8(_mm256_add_epi8(high, bytes(1)), hole);
    __m256i wins =
        _mm256_cmpeq_epi16(falls_low, pairs(0xff)) | _mm256_cmpeq_epi16(falls_high, pairs(0xff));

    // Segments have a wall between them, so half the low stop tells those of a line apart.
    __m256i word =
        (_mm256_srli_epi16(low, 9) & pairs(0x3b)) | (_mm256_srli_epi16(low, 4) & pairs(4));
    word |=
        _mm256_shuffle_epi8(tags, TABLE(2, 3, 2, 3, 6, 7, 6, 7, 10, 11, 10, 11, 14, 15, 14, 15)) &
        pairs(-VISITED_WORDS);
    __m256i holes =
        _mm256_shuffle_epi8(tags, TABLE(0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13));

    // In a shared segment, the marble that is behind stops one short. A true mask is -1.
    __m256i shared = _mm256_cmpeq_epi8(low, other_marble(low));
    __m256i is_higher = _mm256_cmpgt_epi8(ids, other_marble(ids));
    low = _mm256_sub_epi8(low, shared & is_higher);
    high = _mm256_add_epi8(high, _mm256_andnot_si256(is_higher, shared));
    __m256i apart = low ^ high;
    low ^= apart & _mm256_srai_epi16(falls_low, 15);
    high ^= apart & _mm256_srai_epi16(falls_high, 15);

    const __m256i states[2] = {_mm256_unpacklo_epi16(low, high), _mm256_unpackhi_epi16(low, high)};
    const __m256i marks[2] = {_mm256_unpacklo_epi16(holes, word),
                              _mm256_unpackhi_epi16(holes, word)};
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        _mm256_storeu_si256((void *)&children[8 * i], _mm256_unpacklo_epi32(states[i], marks[i]));
        _mm256_storeu_si256((void *)&children[8 * i + 4],
                            _mm256_unpackhi_epi32(states[i], marks[i]));
    }
    return (unsigned)_mm256_movemask_epi8(wins);
}

// Step 2. Returns the size of the next level.
AVX2_FUNCTION ALWAYS_INLINE size_t keep_fresh(struct marbles_batch *batch, size_t nodes) {
    uint64_t *visited = (uint64_t *)batch->visited;
    size_t kept = 0;
    for (const uint64_t *children = batch->children; children < batch->children + 2 * nodes;
         children += 2 * STEP_NODES)
#pragma GCC unroll 16
        for (size_t i = 0; i < 2 * STEP_NODES; i++) {
            uint64_t child = children[i];
            size_t word = word_of(&children[i]);
            uint64_t bits = visited[word];
            batch->queue[kept] = child;
#ifdef EMULATE_X86
            kept += !(bits >> child % 64 & 1);
            bits |= UINT64_C(1) << child % 64;
#else
            // The same, for which compilers take twice the instructions.
            __asm__("bts %2, %0; sbb $-1, %1" : "+&r"(bits), "+r"(kept) : "r"(child) : "cc");
#endif
            visited[word] = bits;
        }
    return kept;
}

AVX2_FUNCTION ALWAYS_INLINE void fill(uint64_t *words, size_t count, uint64_t value) {
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i += 4)
        _mm256_storeu_si256((void *)&words[i], _mm256_set1_epi64x((long long)value));
}

// Its id along its row, then along its column.
ALWAYS_INLINE uint64_t ids_of(struct cell cell, int apart) {
    uint64_t row = cell.row - 1U;
    uint64_t col = cell.col - 1U;
    return (col << PLACE_SHIFT | row) | (row << PLACE_SHIFT | COLUMNS | col) << apart;
}

// The start is a node too: its "sides" are the two axes.
AVX2_FUNCTION ALWAYS_INLINE void enter(struct marbles_batch *batch, size_t i,
                                       const struct marbles_board *board) {
    uint64_t blocked = board->walls | cell_bit(board->hole);
    const uint64_t lines[2] = {blocked, transpose(blocked)};
    memcpy(batch->lines[i], lines, sizeof lines);
    fill(batch->visited[i], VISITED_WORDS, 0);
    batch->queue[i] = ids_of(board->red, 16) | ids_of(board->blue, 16) << 8 |
                      ids_of(board->hole, 8) << 32 | (uint64_t)i * VISITED_WORDS << WORD_SHIFT;
}

AVX2_FUNCTION static void solve_group(struct marbles_batch *batch, const ts_board *const *boards,
                                      const uint8_t *members, size_t count, int limit, int *moves) {
    for (size_t i = 0; i < count; i++)
        enter(batch, i, as_marbles(boards[members[i]]));
    for (int tilts = 1; tilts <= limit && count > 0; tilts++) {
        // The padding has both marbles on one cell, so red never falls alone.
        fill(&batch->queue[count], STEP_NODES, (uint64_t)GROUP * VISITED_WORDS << WORD_SHIFT);
        size_t steps = 0;
        for (size_t first = 0; first < count; first += STEP_NODES) {
            unsigned wins = expand(batch, &batch->queue[first], &batch->children[2 * first]);
            batch->wins[steps] =
                (struct marbles_wins){(uint32_t)first, (wins | wins >> 2) & 0x11111111};
            steps += wins != 0;
        }
        for (struct marbles_wins *wins = batch->wins; wins < batch->wins + steps;
             wins += wins->slots == 0) {
            size_t node = wins->first + node_in_slot(_tzcnt_u32(wins->slots) / 4);
            size_t winner = word_of(&batch->queue[node]) / VISITED_WORDS;
            moves[members[winner]] = tilts;
            fill(batch->visited[winner], VISITED_WORDS, ~UINT64_C(0));
            wins->slots &= wins->slots - 1;
        }
        count = keep_fresh(batch, count);
    }
}

AVX2_FUNCTION void marbles_solve_batch(struct marbles_batch *batch, const ts_board *const *boards,
                                       size_t count, int limit, int *moves) {
    uint8_t members[BATCH_MAX + 1];
    size_t hopeful = marbles_list_hopeful(boards, count, members, moves);
    fill(batch->visited[GROUP], VISITED_WORDS, ~UINT64_C(0));
    for (size_t first = 0; first < hopeful; first += GROUP)
        solve_group(batch, boards, &members[first],
                    hopeful - first < GROUP ? hopeful - first : GROUP, limit, moves);
}
#endif
