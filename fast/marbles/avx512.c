// The matrix search (see matrix.h), for the fewest tilts on one board. It keeps no history,
// and a level costs the same however few positions it has, so plays are left to `portable`, and
// batches to `avx2`. So is a board with few open cells, whose search is over before a CPU that
// takes 512 bits in two halves has built the matrices.
#include "fast/marbles/batch.h"
#include "fast/marbles/matrix.h"

#ifdef HAS_X86_VECTORS
enum { SPREADS_A_LEVEL = 3, FEW_OPEN_CELLS = 24 };

// Widens the flood from the hole. True if it has settled short of red, so that nothing wins.
ALWAYS_INLINE bool is_cut_off(const struct marbles_board *board, uint64_t *flood) {
    uint64_t before = 0;
#pragma GCC unroll 4
    for (int i = 0; i < SPREADS_A_LEVEL; i++) {
        before = *flood;
        *flood = spread(before, ~board->walls);
    }
    return settles_short(before, *flood, board->red);
}

AVX512_FUNCTION static int solve(void *scratch, const ts_board *any, int limit, char *play) {
    if (play)
        return segments_play(scratch, any, limit, play);
    const struct marbles_board *board = as_marbles(any);
    if (__builtin_popcountll(~board->walls) <= FEW_OPEN_CELLS)
        return marbles_avx2_fewest(scratch, board, limit);
    uint64_t flood = cell_bit(board->hole);
    struct axis axes[2];
    matrix_begin(axes, board);
    for (int tilts = 1; tilts <= limit; tilts++) {
        if (matrix_has_won(axes))
            return tilts;
        if (is_cut_off(board, &flood) || !matrix_grow(axes))
            break;
    }
    return NO_WIN;
}
#endif

const struct kernel marbles_avx512 = {
    .name = "avx512",
    .needs = CPU_FOR_AVX512,
#ifdef HAS_X86_VECTORS
    .scratch_size = sizeof(struct marbles_avx2_scratch),
    .prepare = segments_prepare,
    .solve = solve,
    .solve_batch = marbles_solve_batch,
#endif
};
