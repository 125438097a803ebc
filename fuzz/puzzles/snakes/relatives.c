// Boards with the same answer, and simpler boards.
#include "fuzz/puzzles/snakes/snakes.h"

// The jumps listed backward, then with the first moved to the end.
enum candidate snakes_equivalent(const ts_board *board, int index, ts_board *equivalent) {
    if (index > 1)
        return CANDIDATES_END;
    int count = snakes_jump_count(as_snakes(board));
    struct snakes_board *reordered = snakes_clear(equivalent);
    for (int i = 0; i < count; i++) {
        struct jump jump = as_snakes(board)->jumps[index == 0 ? count - 1 - i : (i + 1) % count];
        snakes_add(reordered, jump.from, jump.to);
    }
    return CANDIDATE_MADE;
}

// Drops a run of 8 jumps, then of 4, 2 and 1. The long runs save tries on a slow program.
enum candidate snakes_simpler(const ts_board *board, int index, ts_board *simpler) {
    int count = snakes_jump_count(as_snakes(board));
    for (int run = 8; run > 0; run /= 2) {
        int runs = count / run;
        if (index < runs) {
            board_copy(simpler, board);
            for (int i = 0; i < run; i++)
                snakes_remove((struct snakes_board *)simpler, index * run);
            return CANDIDATE_MADE;
        }
        index -= runs;
    }
    return CANDIDATES_END;
}
