// Boards with the same answer, and simpler boards.
#include "fuzz/snakes/snakes.h"

// The jumps listed backward, then with the first moved to the end.
enum candidate snakes_twin(const ts_board *board, int index, ts_board *twin) {
    if (index > 1)
        return CANDIDATES_END;
    int count = snakes_jump_count(&board->snakes);
    snakes_clear(twin);
    for (int i = 0; i < count; i++) {
        struct jump jump = board->snakes.jumps[index == 0 ? count - 1 - i : (i + 1) % count];
        snakes_add(&twin->snakes, jump.from, jump.to);
    }
    return CANDIDATE_MADE;
}

// Drops a run of 8 jumps, then of 4, 2 and 1. The long runs save tries on a slow program.
enum candidate snakes_simpler(const ts_board *board, int index, ts_board *simpler) {
    int count = snakes_jump_count(&board->snakes);
    for (int run = 8; run > 0; run /= 2) {
        int runs = count / run;
        if (index < runs) {
            *simpler = *board;
            for (int i = 0; i < run; i++)
                snakes_remove(&simpler->snakes, index * run);
            return CANDIDATE_MADE;
        }
        index -= runs;
    }
    return CANDIDATES_END;
}
