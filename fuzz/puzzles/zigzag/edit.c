// Small changes to a board. A cell that would not be valid is left as it was.
#include "fuzz/puzzles/zigzag/zigzag.h"

// Returns 0 for a square that is taken out.
static int renumber(int square, int cut, int growth) {
    if (square <= cut)
        return square;
    return square + growth > cut ? square + growth : 0;
}

void zigzag_resize(const ts_board *board, int side, int cut, ts_board *resized) {
    int goal = zigzag_goal(board);
    int growth = side * side - goal;
    cut = smaller(cut, smaller(goal, side * side) - 1);
    zigzag_clear(resized, side);
    for (int square = FIRST_SQUARE; square < goal; square++) {
        int cell = zigzag_cell(board, square);
        if (cell == NO_JUMP)
            continue;
        int end = renumber(cell, cut, growth);
        zigzag_set(resized, renumber(square, cut, growth), end ? end : cut);
    }
}

static int near(struct random *random, const ts_board *board, int square) {
    int moved = square + random_between(random, -DIE_FACES - 1, DIE_FACES + 1);
    return larger(FIRST_SQUARE, smaller(moved, zigzag_goal(board)));
}

// The first jump from a random square on, or the goal if there is none.
static int any_start(struct random *random, const ts_board *board) {
    int goal = zigzag_goal(board);
    int square = random_between(random, FIRST_SQUARE, goal);
    while (square < goal && zigzag_cell(board, square) == NO_JUMP)
        square++;
    return square;
}

// Jumps matter most to each other when their ends meet, or are within a roll.
static int any_square(struct random *random, const ts_board *board) {
    int square = random_one_in(random, 2) ? random_edgy(random, FIRST_SQUARE, zigzag_goal(board), 5)
                                          : any_start(random, board);
    if (random_one_in(random, 3))
        square = as_zigzag(board)->dice_board.lands[square];
    return random_one_in(random, 2) ? near(random, board, square) : square;
}

static int any_end(struct random *random, const ts_board *board, int start) {
    return random_one_in(random, 3) ? near(random, board, start) : any_square(random, board);
}

// Jumps that start side by side, and end together, side by side, or in the opposite order.
// Or a stretch with none.
static void fill_stretch(struct random *random, ts_board *board) {
    int goal = zigzag_goal(board);
    int first = any_square(random, board);
    int length = random_one_in(random, 2) ? random_between(random, 2, DIE_FACES)
                                          : random_edgy(random, 1, goal, 4);
    int direction = random_one_in(random, 2) ? 1 : -1;
    int end = any_end(random, board, first);
    int slope = random_between(random, -1, 2);
    for (int i = 0, square = first; i < length && square >= FIRST_SQUARE && square <= goal;
         i++, square += direction)
        zigzag_set(board, square, slope == 2 ? NO_JUMP : end + slope * (square - first));
}

// Copies a stretch further on, a square at a time, so a copy that overlaps it repeats its pattern.
static void repeat_stretch(struct random *random, ts_board *board) {
    int goal = zigzag_goal(board);
    int period = random_between(random, 1, 2 * DIE_FACES);
    int first = any_square(random, board);
    int length = random_one_in(random, 2) ? period : random_between(random, 1, goal);
    for (int square = first; square < first + length && square + period < goal; square++) {
        int cell = zigzag_cell(board, square);
        zigzag_set(board, square + period, cell == NO_JUMP ? NO_JUMP : cell + period);
    }
}

static void change_side(struct random *random, ts_board *board) {
    struct zigzag_board old = *as_zigzag(board);
    int side = old.dice_board.side + (random_one_in(random, 2) ? 1 : -1);
    if (side < ZIGZAG_LEAST_SIDE || side > ZIGZAG_MOST_SIDE || random_one_in(random, 4))
        side = random_edgy(random, ZIGZAG_LEAST_SIDE, ZIGZAG_MOST_SIDE, 3);
    zigzag_resize((ts_board *)&old, side, random_edgy(random, FIRST_SQUARE, zigzag_goal(board), 2),
                  board);
}

void zigzag_edit(struct random *random, ts_board *board, bool keep_shape) {
    int choice = random_below(random, keep_shape ? 14 : 16);
    int start = choice < 4 ? any_square(random, board) : any_start(random, board);
    int cell = zigzag_cell(board, start);
    if (choice < 6) {
        zigzag_set(board, start, any_end(random, board, start));
    } else if (choice < 8) {
        zigzag_set(board, start, NO_JUMP);
    } else if (choice < 9) {
        zigzag_set(board, start, near(random, board, as_zigzag(board)->dice_board.lands[start]));
    } else if (choice < 10) {
        zigzag_set(board, start, NO_JUMP);
        zigzag_set(board, near(random, board, start), cell);
    } else if (choice < 13) {
        fill_stretch(random, board);
    } else if (choice < 14) {
        repeat_stretch(random, board);
    } else {
        change_side(random, board);
    }
}
