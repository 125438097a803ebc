// The vector search (see vector_tilt.h) on many boards at once. It runs level by level on one queue
// that a group of boards shares, so no branch depends on any one board.
//
//     node    | word (16) | hole's two ids | high state | low state |
//
//     word    | board | its word of the visited set (6) |
//
// Each level has three steps:
//
//     1. tilt both states of eight nodes both ways, which gives 16 children
//     2. test and set each child's visited bit
//     3. pack the fresh children into the queue
//
// Invariant: after level k the queue holds the nodes first reached by k tilts. A board that has won
// has every visited bit set.
#include "fast/marbles/batch.h"

#include "fast/marbles/flood.h"

#ifdef HAS_X86_VECTORS

enum { WORD_SHIFT = 48 };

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

    // The tag's first byte is the hole along rows, which a tilt along columns leads to.
    __m256i is_along_rows = _mm256_andnot_si256(_mm256_srli_epi16(ids, 3), each_byte(1));
    __m256i hole = _mm256_shuffle_epi8(
        tags, TABLE(0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12) | is_along_rows);
    struct tilted tilted = tilt_both_ways(ids, walls, hole);

    __m256i word =
        tilted.word |
        (_mm256_shuffle_epi8(tags, TABLE(2, 3, 2, 3, 6, 7, 6, 7, 10, 11, 10, 11, 14, 15, 14, 15)) &
         each_state(-VISITED_WORDS));
    __m256i holes =
        _mm256_shuffle_epi8(tags, TABLE(0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13));
    const __m256i states[2] = {_mm256_unpacklo_epi16(tilted.low, tilted.high),
                               _mm256_unpackhi_epi16(tilted.low, tilted.high)};
    const __m256i marks[2] = {_mm256_unpacklo_epi16(holes, word),
                              _mm256_unpackhi_epi16(holes, word)};
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        _mm256_storeu_si256((void *)&children[8 * i], _mm256_unpacklo_epi32(states[i], marks[i]));
        _mm256_storeu_si256((void *)&children[8 * i + 4],
                            _mm256_unpackhi_epi32(states[i], marks[i]));
    }
    return (unsigned)_mm256_movemask_epi8(tilted.wins);
}

// Steps 2 and 3. Returns the size of the next level.
AVX2_FUNCTION ALWAYS_INLINE size_t keep_fresh(struct marbles_batch *batch, size_t child_count) {
    uint64_t *visited = (uint64_t *)batch->visited;
    size_t kept = 0;
    for (const uint64_t *children = batch->children; children < batch->children + child_count;
         children += STEP_STATES)
#pragma GCC unroll 16
        for (size_t i = 0; i < STEP_STATES; i++) {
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

// The start is a node too: its "sides" are the two axes.
AVX2_FUNCTION ALWAYS_INLINE void enter(struct marbles_batch *batch, size_t i,
                                       const struct marbles_board *board) {
    _mm_storeu_si128((void *)batch->lines[i], _mm256_castsi256_si128(lines_of(board)));
    fill(batch->visited[i], VISITED_WORDS, 0);
    __m256i node = _mm256_shuffle_epi8(
        ids_of(board), TABLE(0, 2, 1, 3, 4, 5, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1));
    batch->queue[i] = (uint64_t)_mm_cvtsi128_si64(_mm256_castsi256_si128(node)) |
                      (uint64_t)i * VISITED_WORDS << WORD_SHIFT;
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
        count = keep_fresh(batch, 2 * count);
    }
}

AVX2_FUNCTION void marbles_solve_batch(void *scratch, const ts_board *const *boards, size_t count,
                                       int limit, int *moves) {
    struct marbles_batch *batch = &((struct marbles_avx2_scratch *)scratch)->batch;
    uint8_t members[BATCH_MAX + 1];
    size_t hopeful = marbles_list_hopeful(boards, count, members, moves);
    fill(batch->visited[GROUP], VISITED_WORDS, ~UINT64_C(0));
    for (size_t first = 0; first < hopeful; first += GROUP)
        solve_group(batch, boards, &members[first],
                    hopeful - first < GROUP ? hopeful - first : GROUP, limit, moves);
}
#endif
