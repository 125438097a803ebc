// A track as twinsolve_solver.h has it.
#pragma once

#include "api/twinsolve_solver.h"
#include "fuzz/puzzle.h"

// Makes a ts_snakes of these jumps.
void *track_export(int goal, const ts_jump *jumps, int count);
void track_free(void *exported);

#define TRACK_INTERFACE(export)                                                                    \
    {                                                                                              \
        .fewest = "ts_snakes_fewest", .play = "ts_snakes_play", .board_type = "ts_snakes",         \
        .export_board = (export), .free_board = track_free                                         \
    }
