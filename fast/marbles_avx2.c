// The segment search (see marbles_segments.h), with its table built two lines to a vector.
// The kernel's batch form is in marbles_batch.c.
#include "fast/marbles_avx2.h"

#ifdef __x86_64__
#include <immintrin.h>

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

AVX2_FUNCTION int marbles_avx2_solve(void *memory, const ts_board *board, int limit, char *play) {
    struct segments *segments = memory;
    build_stops(&segments->lines, &board->marbles, segments->stops);
    return play ? segments_search(segments, &board->marbles, limit, play)
                : segments_search(segments, &board->marbles, limit, NULL);
}

void marbles_avx2_solve_batch(void *memory, const ts_board *const *boards, size_t count, int limit,
                              int *moves) {
    marbles_solve_batch(&((struct marbles_avx2_scratch *)memory)->many, boards, count, limit,
                        moves);
}
#endif

const struct kernel marbles_avx2 = {
    .name = "avx2",
    .needs = AVX2_NEEDS,
#ifdef __x86_64__
    .scratch_size = sizeof(struct marbles_avx2_scratch),
    .prepare = segments_prepare,
    .solve = marbles_avx2_solve,
    .solve_batch = marbles_avx2_solve_batch,
#endif
};
