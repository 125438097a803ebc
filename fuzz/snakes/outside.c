#include "fuzz/snakes/snakes.h"
#include "fuzz/track_outside.h"

static void *export_board(const ts_board *any) {
    const struct snakes_board *board = as_snakes(any);
    ts_jump jumps[SNAKES_MAX_JUMPS];
    for (int i = 0; i < SNAKES_MAX_JUMPS; i++)
        jumps[i] = (ts_jump){board->jumps[i].from, board->jumps[i].to};
    return track_export(SNAKES_GOAL, jumps, snakes_jump_count(board));
}

const struct outside_interface snakes_outside = TRACK_INTERFACE(export_board);
