// The segment search (see marbles_segments.h), compiled for AVX2 and BMI.
// The kernel's batch form is in marbles_batch.c.
#include "fast/marbles/avx2.h"

#ifdef __x86_64__
AVX2_FUNCTION int marbles_avx2_solve(void *memory, const ts_board *board, int limit, char *play) {
    return segments_solve(memory, board, limit, play);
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
