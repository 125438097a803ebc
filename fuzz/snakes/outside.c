// A board as twinsolve_solver.h has it.
#include "api/twinsolve_solver.h"
#include "fuzz/allocate.h"
#include "fuzz/snakes/snakes.h"

static void *export_board(const ts_board *any) {
    const struct snakes_board *board = as_snakes(any);
    int count = snakes_jump_count(board);
    int *lands = must_allocate(SNAKES_GOAL + 1, sizeof *lands);
    ts_jump *jumps = must_allocate((size_t)count, sizeof *jumps);
    for (int square = SNAKES_START; square <= SNAKES_GOAL; square++)
        lands[square] = board->lands[square];
    for (int i = 0; i < count; i++)
        jumps[i] = (ts_jump){board->jumps[i].from, board->jumps[i].to};

    ts_snakes *exported = must_allocate(1, sizeof *exported);
    *exported =
        (ts_snakes){.goal = SNAKES_GOAL, .lands = lands, .jump_count = count, .jumps = jumps};
    return exported;
}

static void free_board(void *memory) {
    ts_snakes *exported = memory;
    free((void *)exported->lands);
    free((void *)exported->jumps);
    free(exported);
}

const struct outside_interface snakes_outside = {
    .fewest = "ts_snakes_fewest",
    .play = "ts_snakes_play",
    .board_type = "ts_snakes",
    .export_board = export_board,
    .free_board = free_board,
};
