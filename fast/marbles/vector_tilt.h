// Tilts 16 packed states at once, both ways along one axis. The `avx2` searches share this step.
//
//     state   | blue's id | red's id |             16 bits
//
//     id      | 7 | 6 5 4 |    3    | 2 1 0 |      a cell, seen along the axis to tilt next
//             | 0 | place | columns | line  |
//
// A board is 16 bytes: the walls and the hole of its rows, and then of its columns. So the low four
// bits of an id are the byte shuffle that fetches the marble's line. After a tilt only the other
// axis can lead anywhere new, so the ids that come out are seen along that one.
//
// Both tilts depend only on the marbles' segments (see portable.c) and their order. So a *node*,
// the two states that they lead to, is visited as one. It is bit `low` % 64 of one of 64 words.
#pragma once

#include "fast/marbles/bits.h"
#include "fast/x86.h"
#include "puzzles/words.h"

enum { VISITED_WORDS = 64, STEP_NODES = 8, STEP_STATES = 2 * STEP_NODES };

#ifdef HAS_X86_VECTORS

enum { COLUMNS = 8, PLACE_SHIFT = 4 };

#define TABLE(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

AVX2_FUNCTION ALWAYS_INLINE __m256i each_byte(int value) {
    return _mm256_set1_epi8((char)value);
}

AVX2_FUNCTION ALWAYS_INLINE __m256i each_state(int value) {
    return _mm256_set1_epi16((short)value);
}

AVX2_FUNCTION ALWAYS_INLINE __m256i high_nibbles(__m256i vector) {
    return _mm256_srli_epi16(vector, 4) & each_byte(15);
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
                            walls & each_byte(15)),
        _mm256_shuffle_epi8(TABLE(7, 3, 4, 3, 5, 3, 4, 3, 6, 3, 4, 3, 5, 3, 4, 3),
                            high_nibbles(walls)));
}

AVX2_FUNCTION ALWAYS_INLINE __m256i other_marble(__m256i vector) {
    return _mm256_shuffle_epi8(vector, TABLE(1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14));
}

// A node for each state.
struct tilted {
    __m256i low, high; // its two states. A side on which blue falls is a copy of the other side.
    __m256i wins;      // all ones if red falls alone on either side
    __m256i word;      // of the visited set. The low six bits of `low` are its bit there.
};

// For each id, `walls` has its line, and `hole` has the hole's id along the other axis.
AVX2_FUNCTION ALWAYS_INLINE struct tilted tilt_both_ways(__m256i ids, __m256i walls, __m256i hole) {
    // A stop is a line on the other axis, and the marble's own line is its place there.
    __m256i places = high_nibbles(ids);
    __m256i turned = _mm256_shuffle_epi8(
        TABLE(8, 24, 40, 56, 72, 88, 104, 120, 0, 16, 32, 48, 64, 80, 96, 112), ids);
    __m256i low = turned | low_stops(walls, places);
    __m256i high = turned | high_stops(walls, places);

    // A carry out of the hole's line lands in the axis bit, and then matches no stop.
    __m256i falls_low = _mm256_cmpeq_epi8(low, _mm256_add_epi8(hole, each_byte(1)));
    __m256i falls_high = _mm256_cmpeq_epi8(high, _mm256_sub_epi8(hole, each_byte(1)));
    __m256i wins = _mm256_cmpeq_epi16(falls_low, each_state(0xff)) |
                   _mm256_cmpeq_epi16(falls_high, each_state(0xff));

    // Blue's segment, and the top bit of red's id. Segments have a wall between them, so half the
    // low stop tells those of a line apart.
    __m256i word = (_mm256_srli_epi16(low, 9) & each_state(0x3b)) |
                   (_mm256_srli_epi16(low, 4) & each_state(4));

    // In a shared segment, the marble that is behind stops one short. A true mask is -1.
    __m256i shared = _mm256_cmpeq_epi8(low, other_marble(low));
    __m256i is_higher = _mm256_cmpgt_epi8(ids, other_marble(ids));
    low = _mm256_sub_epi8(low, shared & is_higher);
    high = _mm256_add_epi8(high, _mm256_andnot_si256(is_higher, shared));

    __m256i apart = low ^ high;
    return (struct tilted){low ^ (apart & _mm256_srai_epi16(falls_low, 15)),
                           high ^ (apart & _mm256_srai_epi16(falls_high, 15)), wins, word};
}

// The board's 16 bytes, in both lanes. A column's byte is a bit from each row's, which a movemask
// gathers.
AVX2_FUNCTION ALWAYS_INLINE __m256i lines_of(const struct marbles_board *board) {
    __m256i rows = _mm256_set1_epi64x((long long)(board->walls | cell_bit(board->hole)));
    unsigned left =
        (unsigned)_mm256_movemask_epi8(_mm256_sllv_epi64(rows, _mm256_setr_epi64x(7, 6, 5, 4)));
    unsigned right =
        (unsigned)_mm256_movemask_epi8(_mm256_sllv_epi64(rows, _mm256_setr_epi64x(3, 2, 1, 0)));
    uint64_t columns = (uint64_t)right << 32 | left;
    return _mm256_blend_epi32(rows, _mm256_set1_epi64x((long long)columns), 0xcc);
}

// Bytes 0 to 5 of each lane: red's id along its row and along its column, then blue's, then the
// hole's.
AVX2_FUNCTION ALWAYS_INLINE __m256i ids_of(const struct marbles_board *board) {
    static_assert(offsetof(struct marbles_board, hole) == offsetof(struct marbles_board, red) + 4,
                  "the three cells are read as one word");
    uint64_t bytes =
        load_word((const char *)board + offsetof(struct marbles_board, red)) - EACH_BYTE;
    __m256i cells = _mm256_set1_epi64x((long long)bytes);
    return cells | _mm256_slli_epi16(other_marble(cells), PLACE_SHIFT) | each_state(COLUMNS << 8);
}

#endif
