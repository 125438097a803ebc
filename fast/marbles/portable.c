// The segment search (see segments.h), for any CPU.
#include "fast/marbles/segments.h"

static int solve(void *scratch, const ts_board *board, int limit, char *play) {
    return segments_solve(scratch, board, limit, play);
}

const struct kernel marbles_portable = {.name = "portable",
                                        .scratch_size = sizeof(struct segments),
                                        .prepare = segments_prepare,
                                        .solve = solve};
