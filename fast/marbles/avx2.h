// The parts of the marbles `avx2` kernel that `avx512` uses too.
#pragma once

#include "fast/marbles/batch.h"
#include "fast/marbles/segments.h"

struct marbles_avx2_scratch {
    struct segments one; // first, for segments_prepare()
    struct marbles_batch many;
};

int marbles_avx2_solve(void *memory, const ts_board *board, int limit, char *play);
void marbles_avx2_solve_batch(void *memory, const ts_board *const *boards, size_t count, int limit,
                              int *moves);
