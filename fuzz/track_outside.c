#include "fuzz/track_outside.h"

#include "fuzz/allocate.h"

void *track_export(int goal, const ts_jump *jumps, int count) {
    int *lands = must_allocate((size_t)goal + 1, sizeof *lands);
    ts_jump *copies = must_allocate((size_t)count, sizeof *copies);
    for (int square = 1; square <= goal; square++)
        lands[square] = square;
    for (int i = 0; i < count; i++) {
        copies[i] = jumps[i];
        lands[jumps[i].from] = jumps[i].to;
    }

    ts_snakes *exported = must_allocate(1, sizeof *exported);
    *exported = (ts_snakes){.goal = goal, .lands = lands, .jump_count = count, .jumps = copies};
    return exported;
}

void track_free(void *exported) {
    ts_snakes *board = exported;
    free((void *)board->lands);
    free((void *)board->jumps);
    free(board);
}
