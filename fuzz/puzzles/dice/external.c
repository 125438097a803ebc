// A dice board as twinsolve_solver.h has it.
#include "api/twinsolve_solver.h"
#include "fuzz/puzzles/snakes/snakes.h"
#include "fuzz/puzzles/zigzag/zigzag.h"

// The ladders, then the snakes. A jump that ends where it starts is listed as a snake.
static int list_zigzag_jumps(const ts_board *board, ts_jump *jumps) {
    int count = 0;
    for (int is_ladder = 1; is_ladder >= 0; is_ladder--)
        for (int square = FIRST_SQUARE; square < zigzag_goal(board); square++) {
            int cell = zigzag_cell(board, square);
            if (cell != NO_JUMP && (cell > square) == is_ladder)
                jumps[count++] = (ts_jump){square, cell};
        }
    return count;
}

static void export_board(const ts_board *board, void *exported, struct blocks *blocks) {
    bool is_snakes = rules_of(board) == &snakes_rules;
    int goal = is_snakes ? SNAKES_GOAL : zigzag_goal(board);
    ts_jump jumps[ZIGZAG_SQUARES];
    int count = is_snakes ? snakes_jump_count(as_snakes(board)) : list_zigzag_jumps(board, jumps);
    int lands[ZIGZAG_SQUARES];
    for (int square = 0; square <= goal; square++)
        lands[square] = square;
    for (int i = 0; i < count; i++) {
        if (is_snakes)
            jumps[i] = (ts_jump){as_snakes(board)->jumps[i].from, as_snakes(board)->jumps[i].to};
        lands[jumps[i].from] = jumps[i].to;
    }

    ts_snakes *snakes = exported;
    snakes->goal = goal;
    snakes->lands = export_block(blocks, lands, (size_t)(goal + 1) * sizeof *lands);
    snakes->jump_count = count;
    snakes->jumps = export_block(blocks, jumps, (size_t)count * sizeof *jumps);
}

const struct external_interface dice_external = {
    .header = "twinsolve_solver.h",
    .board_type = "ts_snakes",
    .functions = {"ts_snakes_fewest", "ts_snakes_play", "ts_snakes_batch"},
    .board_size = sizeof(ts_snakes),
    .export_board = export_board,
};
