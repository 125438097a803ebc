#include "fuzz/track_outside.h"
#include "fuzz/zigzag/zigzag.h"

// The ladders, then the snakes. A jump that ends where it starts is listed as a snake.
static void *export_board(const ts_board *board) {
    ts_jump jumps[ZIGZAG_SQUARES];
    int count = 0;
    int goal = zigzag_goal(board);
    for (int is_ladder = 1; is_ladder >= 0; is_ladder--)
        for (int square = TRACK_START; square < goal; square++) {
            int cell = zigzag_cell(board, square);
            if (cell != NO_JUMP && (cell > square) == is_ladder)
                jumps[count++] = (ts_jump){square, cell};
        }
    return track_export(goal, count ? jumps : NULL, count);
}

const struct outside_interface zigzag_outside = TRACK_INTERFACE(export_board);
