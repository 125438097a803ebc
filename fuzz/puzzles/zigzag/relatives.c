// Boards with the same answer, and simpler boards.
#include "fuzz/puzzles/zigzag/zigzag.h"

// A jump that ends where it starts is the same as none. So each such cell becomes the other.
enum candidate zigzag_equivalent(const ts_board *board, int index, ts_board *equivalent) {
    if (index > 0)
        return CANDIDATES_END;
    board_copy(equivalent, board);
    for (int square = FIRST_SQUARE; square < zigzag_goal(board); square++)
        if (as_zigzag(board)->dice_board.lands[square] == square)
            zigzag_set(equivalent, square,
                       zigzag_cell(board, square) == NO_JUMP ? square : NO_JUMP);
    return CANDIDATE_MADE;
}

static enum candidate without_run(const ts_board *board, int first, int length, ts_board *simpler) {
    bool had_jump = false;
    board_copy(simpler, board);
    for (int square = first; square < first + length && square < zigzag_goal(board); square++) {
        had_jump |= zigzag_cell(board, square) != NO_JUMP;
        zigzag_set(simpler, square, NO_JUMP);
    }
    return had_jump ? CANDIDATE_MADE : CANDIDATE_SKIPPED;
}

// A smaller side, with the squares taken out at one of a few places. The smallest sides come first,
// and the two nearest are tried at more places, since a mistake may need an odd side or an even
// one. Then runs of 64 cells are cleared, and of 16, 4 and 1.
enum candidate zigzag_simpler(const ts_board *board, int index, ts_board *simpler) {
    int own_side = as_zigzag(board)->dice_board.side;
    for (int side = ZIGZAG_LEAST_SIDE; side < own_side; side++) {
        int cuts = side >= own_side - 2 ? 2 * side : 2;
        if (index < cuts) {
            zigzag_resize(board, side, FIRST_SQUARE + index * (side * side - 2) / (cuts - 1),
                          simpler);
            return CANDIDATE_MADE;
        }
        index -= cuts;
    }
    for (int run = 64; run > 0; run /= 4) {
        int runs = zigzag_goal(board) / run;
        if (index < runs)
            return without_run(board, FIRST_SQUARE + index * run, run, simpler);
        index -= runs;
    }
    return CANDIDATES_END;
}
