// Makes a solver for --solver of the function that people write, which is included before this.
// It compiles as C and as C++.
#include "call.h"

#include <twinsolve_solver.h>

int ts_snakes_fewest(const ts_snakes *board) {
    int side = 2;
    while (side * side < board->goal)
        side++;
    int cells[20 * 20];
    memset(cells, -1, sizeof cells);
    for (int i = 0; i < board->jump_count; i++) {
        int up = (board->jumps[i].from - 1) / side;
        int along = (board->jumps[i].from - 1) % side;
        cells[(side - 1 - up) * side + (up % 2 ? side - 1 - along : along)] = board->jumps[i].to;
    }
    return twinsolve_call(cells, (size_t)side);
}
