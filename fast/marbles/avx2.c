// The segment search (see segments.h), compiled for AVX2 and BMI.
// The kernel's batch form is in batch.c.
#include "fast/marbles/avx2.h"

#ifdef HAS_X86_VECTORS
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
    .needs = CPU_FOR_AVX2,
#ifdef HAS_X86_VECTORS
    .scratch_size = sizeof(struct marbles_avx2_scratch),
    .prepare = segments_prepare,
    .solve = marbles_avx2_solve,
    .solve_batch = marbles_avx2_solve_batch,
#endif
};
