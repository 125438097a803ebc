#include "fast/marbles/flood.h"

#ifdef HAS_X86_VECTORS

enum { FLOOD_ROUNDS = 2 };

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
    __m256i rightward = open & _mm256_set1_epi8((char)0xfe);
    __m256i leftward = open & _mm256_set1_epi8(0x7f);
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

AVX2_FUNCTION size_t marbles_list_hopeful(const ts_board *const *boards, size_t count,
                                          uint8_t members[BATCH_MAX + 1], int *moves) {
    static_assert(BATCH_MAX <= 256, "members are bytes");
    size_t hopeful = 0;
    for (size_t first = 0; first < count; first += 4) {
        const struct marbles_board *four[4];
        for (size_t i = 0; i < 4; i++)
            four[i] = as_marbles(boards[first + i < count ? first + i : first]);
        unsigned cut_off = holes_cut_off(four);
        for (size_t i = first; i < first + 4 && i < count; i++, cut_off >>= 1) {
            moves[i] = NO_WIN;
            members[hopeful] = (uint8_t)i;
            hopeful += ~cut_off & 1;
        }
    }
    return hopeful;
}
#endif
