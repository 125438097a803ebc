// The segment search (see marbles_segments.h) with vector table building, and its batch form.
//
// A batch runs level by level on one queue that a group of boards shares, so no branch depends
// on any one board. Eight states go through each step together:
//
//     state   | board in group (16) | blue id | red id |
//
//     1. vector: gather both marbles' stops, settle collisions, list the boards that win
//     2. scalar: test and set each node's bit, and queue its two states without a branch
//
//     key     | board | axis | blue segment (5) | red segment (5) | red is lower and shares |
//
// A segment is its line and half its low stop, since two segments have a wall between them.
// That makes a board's visited set 512 bytes.
//
// Invariant: after level k the queue holds the states first reached by k tilts. A board that has
// won has its stops overwritten with falls, so its states drop out at the next level.
#include "fast/marbles_segments.h"

#ifdef __x86_64__
#include <immintrin.h>

enum {
    GROUP = 64,
    KEYS = 1 << 12,
    LEVEL_MAX = GROUP * 2 * NODES_MAX + 8, // every node of every board, and a vector's overrun
    NO_KEY = GROUP * KEYS,                 // always counts as visited
    FLOOD_ROUNDS = 2,
};

struct scratch {
    struct segments one;                         // first, for segments_prepare()
    _Alignas(32) uint16_t stops[GROUP + 1][128]; // a spare row for the gather's upper half
    uint64_t visited[NO_KEY / 64 + 1];
    uint32_t states[LEVEL_MAX];
    uint32_t keys[LEVEL_MAX];
    uint64_t children[LEVEL_MAX];
    uint32_t winners[LEVEL_MAX];
    uint8_t set_bits[256][8]; // the places of a byte's set bits, to pack a vector's lanes
};

static void prepare(void *memory) {
    struct scratch *scratch = memory;
    segments_prepare(&scratch->one);
    scratch->visited[NO_KEY / 64] = ~UINT64_C(0);
    for (unsigned mask = 0; mask < 256; mask++)
        for (uint8_t bit = 0, count = 0; bit < 8; bit++)
            if (mask >> bit & 1)
                scratch->set_bits[mask][count++] = bit;
}

AVX2_FUNCTION ALWAYS_INLINE void build_axis(const struct line_stops *lines, uint64_t blocked,
                                            unsigned axis, unsigned hole_line, unsigned hole_place,
                                            uint16_t *stops) {
    const char other = (char)(axis ^ ID_COLUMNS);
#pragma GCC unroll 4
    for (unsigned line = 0; line < 8; line += 2) {
        __m256i two = _mm256_loadu2_m128i((const void *)lines->of[blocked >> (8 * line + 8) & 0xff],
                                          (const void *)lines->of[blocked >> 8 * line & 0xff]);
        two |= _mm256_set_m128i(_mm_set1_epi8((char)(other | (char)(line + 1))),
                                _mm_set1_epi8((char)(other | (char)line)));
        _mm256_store_si256((void *)&stops[axis + line * 8], two);
    }
    __m128i row = _mm_load_si128((const void *)lines->of[blocked >> 8 * hole_line & 0xff]);
    __m128i falls = _mm_cmpeq_epi8(row, _mm_set1_epi16((short)stops_beside(hole_place)));
    row |= (falls & _mm_set1_epi8((char)ID_FALLS)) | _mm_set1_epi8((char)(other | (char)hole_line));
    _mm_store_si128((void *)&stops[axis + hole_line * 8], row);
}

AVX2_FUNCTION ALWAYS_INLINE void build_stops(const struct line_stops *lines,
                                             const struct marbles_board *board, uint16_t *stops) {
    uint64_t blocked = board->walls | cell_bit(board->hole);
    unsigned row = board->hole.row - 1U;
    unsigned col = board->hole.col - 1U;
    build_axis(lines, blocked, 0, row, col, stops);
    build_axis(lines, transpose(blocked), ID_COLUMNS, col, row, stops);
}

AVX2_FUNCTION static int solve(void *memory, const ts_board *board, int limit, char *play) {
    struct segments *segments = memory;
    build_stops(&segments->lines, &board->marbles, segments->stops);
    return play ? segments_search(segments, &board->marbles, limit, play)
                : segments_search(segments, &board->marbles, limit, NULL);
}

AVX2_FUNCTION ALWAYS_INLINE __m256i each(uint32_t value) {
    return _mm256_set1_epi32((int)value);
}

// Step 1 for the states at `first`. Returns the new end of the winners.
AVX2_FUNCTION ALWAYS_INLINE uint32_t *expand(struct scratch *scratch, size_t first,
                                             uint32_t *winners) {
    __m256i states = _mm256_loadu_si256((const void *)&scratch->states[first]);
    __m256i board = _mm256_srli_epi32(states, 16);
    __m256i red = states & each(0x7f);
    __m256i blue = _mm256_srli_epi32(states, 8) & each(0x7f);
    __m256i table = _mm256_slli_epi32(board, 7);
    __m256i reds = _mm256_i32gather_epi32((const void *)scratch->stops, table | red, 2);
    __m256i blues = _mm256_i32gather_epi32((const void *)scratch->stops, table | blue, 2);
    reds &= each(0xffff);
    blues = _mm256_slli_epi32(blues, 16);

    __m256i shared = _mm256_cmpeq_epi32(_mm256_slli_epi32(reds, 16), blues);
    __m256i red_lower = _mm256_cmpgt_epi32(blue, red);
    __m256i node = reds | blues;
    __m256i key =
        _mm256_slli_epi32(board, 12) | (shared & red_lower & each(1)) |
        (_mm256_srli_epi32(node, 3) & each(3 << 1)) | (_mm256_slli_epi32(node, 3) & each(7 << 3)) |
        (_mm256_srli_epi32(node, 10) & each(7 << 6)) | (_mm256_srli_epi32(node, 11) & each(7 << 9));
    node = _mm256_add_epi32(
        node, shared & _mm256_blendv_epi8(each(BLUE_IS_LOWER), each(RED_IS_LOWER), red_lower));

    // The sign bit: blue fell on the way here, or the board is done and all its stops fall.
    __m256i dropped = _mm256_slli_epi32(states, 16) | (node & _mm256_slli_epi32(node, 8));
    __m256i red_alone = _mm256_andnot_si256(node, _mm256_slli_epi32(node, 16));
    __m256i wins = _mm256_andnot_si256(dropped, red_alone | _mm256_slli_epi32(red_alone, 8));
    unsigned winning = (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(wins));
    __m256i lanes = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)scratch->set_bits[winning]));
    _mm256_storeu_si256((void *)winners, _mm256_permutevar8x32_epi32(board, lanes));

    key = _mm256_blendv_epi8(key, each(NO_KEY), _mm256_srai_epi32(dropped, 31));
    _mm256_storeu_si256((void *)&scratch->keys[first], key);

    // Red and blue low, then red and blue high, each under the board's number.
    const __m256i sides = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15));
    node = _mm256_permute4x64_epi64(_mm256_shuffle_epi8(node, sides), 0xd8);
    board = _mm256_permute4x64_epi64(board | _mm256_slli_epi32(board, 16), 0xd8);
    _mm256_storeu_si256((void *)&scratch->children[first], _mm256_unpacklo_epi16(node, board));
    _mm256_storeu_si256((void *)&scratch->children[first + 4], _mm256_unpackhi_epi16(node, board));
    return winners + _mm_popcnt_u32(winning);
}

// Step 2. Returns the size of the next level.
AVX2_FUNCTION ALWAYS_INLINE size_t keep_fresh(struct scratch *scratch, size_t count) {
    size_t nodes = 0;
    for (size_t first = 0; first < count; first += 4)
#pragma GCC unroll 4
        for (size_t i = first; i < first + 4; i++) {
            uint32_t key = scratch->keys[i];
            uint64_t before = scratch->visited[key / 64];
            uint64_t after = before | UINT64_C(1) << key % 64;
            scratch->visited[key / 64] = after;
            memcpy(&scratch->states[2 * nodes], &scratch->children[i], sizeof(uint64_t));
            nodes += before < after;
        }
    return 2 * nodes;
}

AVX2_FUNCTION ALWAYS_INLINE void fill(void *memory, size_t size, __m256i value) {
#pragma GCC unroll 16
    for (size_t i = 0; i < size / sizeof value; i++)
        _mm256_storeu_si256((__m256i *)memory + i, value);
}

AVX2_FUNCTION static void solve_group(struct scratch *scratch, const ts_board *const *boards,
                                      const uint8_t *members, size_t count, int limit, int *moves) {
    for (size_t i = 0; i < count; i++) {
        const struct marbles_board *board = &boards[members[i]]->marbles;
        uint32_t number = (uint32_t)i << 16;
        build_stops(&scratch->one.lines, board, scratch->stops[i]);
        fill(&scratch->visited[i * KEYS / 64], KEYS / 8, _mm256_setzero_si256());
        scratch->states[2 * i] = number | id_in_row(board->blue) << 8 | id_in_row(board->red);
        scratch->states[2 * i + 1] =
            number | id_in_column(board->blue) << 8 | id_in_column(board->red);
    }
    size_t states = 2 * count;
    for (int tilts = 1; tilts <= limit && states > 0; tilts++) {
        _mm256_storeu_si256((void *)&scratch->states[states], each(ID_FALLS << 8));
        uint32_t *winners = scratch->winners;
        for (size_t first = 0; first < states; first += 8)
            winners = expand(scratch, first, winners);
        for (const uint32_t *winner = scratch->winners; winner < winners; winner++) {
            moves[members[*winner]] = tilts;
            fill(scratch->stops[*winner], sizeof *scratch->stops, each(0xff80ff80));
        }
        states = keep_fresh(scratch, states);
    }
}

// Extends each set along its open runs in one direction, in three doubling steps.
AVX2_FUNCTION ALWAYS_INLINE __m256i run_along(__m256i cells, __m256i open, int shift) {
#pragma GCC unroll 3
    for (int step = 1; step < 8; step *= 2) {
        int by = (shift < 0 ? -shift : shift) * step;
        cells |= open & (shift < 0 ? _mm256_srli_epi64(cells, by) : _mm256_slli_epi64(cells, by));
        open &= shift < 0 ? _mm256_srli_epi64(open, by) : _mm256_slli_epi64(open, by);
    }
    return cells;
}

// Bit i says that a short flood from the hole of four[i] settled without meeting red.
AVX2_FUNCTION ALWAYS_INLINE unsigned holes_cut_off(const struct marbles_board *const four[4]) {
    __m256i open = ~_mm256_set_epi64x((long long)four[3]->walls, (long long)four[2]->walls,
                                      (long long)four[1]->walls, (long long)four[0]->walls);
    __m256i one = _mm256_set1_epi64x(1);
    __m256i flood = _mm256_sllv_epi64(
        one, _mm256_set_epi64x(cell_index(four[3]->hole), cell_index(four[2]->hole),
                               cell_index(four[1]->hole), cell_index(four[0]->hole)));
    __m256i red = _mm256_sllv_epi64(
        one, _mm256_set_epi64x(cell_index(four[3]->red), cell_index(four[2]->red),
                               cell_index(four[1]->red), cell_index(four[0]->red)));
    __m256i rightward = open & _mm256_set1_epi64x((long long)~FIRST_COLUMN);
    __m256i leftward = open & _mm256_set1_epi64x((long long)~LAST_COLUMN);
#pragma GCC unroll 4
    for (int round = 0; round < FLOOD_ROUNDS; round++) {
        flood = run_along(flood, rightward, 1) | run_along(flood, leftward, -1);
        flood = run_along(flood, open, 8) | run_along(flood, open, -8);
    }
    __m256i beside =
        (_mm256_slli_epi64(flood, 1) & rightward) | (_mm256_srli_epi64(flood, 1) & leftward);
    __m256i hopeful = _mm256_andnot_si256(flood, beside) | (flood & red);
    __m256i cut_off = _mm256_cmpeq_epi64(hopeful, _mm256_setzero_si256());
    return (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(cut_off));
}

AVX2_FUNCTION static void solve_batch(void *scratch, const ts_board *const *boards, size_t count,
                                      int limit, int *moves) {
    _Static_assert(BATCH_MAX <= 256, "members are bytes");
    uint8_t members[BATCH_MAX + 1];
    size_t hopeful = 0;
    for (size_t first = 0; first < count; first += 4) {
        const struct marbles_board *four[4];
        for (size_t i = 0; i < 4; i++)
            four[i] = &boards[first + i < count ? first + i : first]->marbles;
        unsigned cut_off = holes_cut_off(four);
        for (size_t i = first; i < first + 4 && i < count; i++, cut_off >>= 1) {
            moves[i] = NO_WIN;
            members[hopeful] = (uint8_t)i;
            hopeful += ~cut_off & 1;
        }
    }
    for (size_t first = 0; first < hopeful; first += GROUP)
        solve_group(scratch, boards, &members[first],
                    hopeful - first < GROUP ? hopeful - first : GROUP, limit, moves);
}
#endif

const struct kernel marbles_avx2 = {
    .name = "avx2",
    .needs = AVX2_NEEDS,
#ifdef __x86_64__
    .scratch_size = sizeof(struct scratch),
    .prepare = prepare,
    .solve = solve,
    .solve_batch = solve_batch,
#endif
};
