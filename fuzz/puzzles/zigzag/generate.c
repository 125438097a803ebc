// Boards made from nothing, or from bytes.
#include "fuzz/puzzles/zigzag/zigzag.h"

// A byte for the side, then four for each jump.
void zigzag_decode(const uint8_t *bytes, size_t size, ts_board *board) {
    enum { SIDES = ZIGZAG_MOST_SIDE - ZIGZAG_LEAST_SIDE + 1 };
    zigzag_clear(board, ZIGZAG_LEAST_SIDE + (size ? bytes[0] % SIDES : 0));
    int goal = zigzag_goal(board);
    for (size_t i = 1; i + 3 < size; i += 4)
        zigzag_set(board, 1 + (bytes[i] << 8 | bytes[i + 1]) % goal,
                   1 + (bytes[i + 2] << 8 | bytes[i + 3]) % goal);
}

// So many cells in a hundred hold a jump, which goes at most `down` squares back or `up` ahead.
static void scatter(struct random *random, ts_board *board, int side, int percent, int down,
                    int up) {
    zigzag_clear(board, side);
    int goal = side * side;
    for (int square = FIRST_SQUARE + 1; square < goal; square++)
        if (random_below(random, 100) < percent)
            zigzag_set(board, square,
                       random_between(random, larger(FIRST_SQUARE, square - down),
                                      smaller(goal, square + up)));
}

static void scatter_anywhere(struct random *random, ts_board *board, int side) {
    int percent = random_between(random, 0, 50);
    scatter(random, board, side, percent, side * side, side * side);
}

void zigzag_uniform(struct random *random, ts_board *board) {
    scatter_anywhere(random, board, random_between(random, ZIGZAG_LEAST_SIDE, ZIGZAG_MOST_SIDE));
}

void zigzag_largest(struct random *random, ts_board *board) {
    scatter_anywhere(random, board, ZIGZAG_MOST_SIDE);
}

void zigzag_slow(struct random *random, ts_board *board) {
    scatter(random, board, ZIGZAG_MOST_SIDE, 25, DICE_MOST_SQUARES, 0);
}

static int any_reach(struct random *random, int side) {
    if (random_one_in(random, 2))
        return side * side;
    return random_edgy(random, 0, 2 * DIE_FACES, 3);
}

void zigzag_small(struct random *random, ts_board *board) {
    int side = random_one_in(random, 4) ? 5 : random_between(random, 3, 4);
    int percent = random_between(random, 10, 90);
    scatter(random, board, side, percent, side * side, any_reach(random, side));
}

// Half are small, since most mistakes show there and each check is quicker.
void zigzag_extreme(struct random *random, ts_board *board) {
    int most = random_one_in(random, 2) ? ZIGZAG_MOST_SIDE : 7;
    int side = random_edgy(random, ZIGZAG_LEAST_SIDE, most, 3);
    int percent = random_edgy(random, 0, 100, 4);
    int down = any_reach(random, side);
    scatter(random, board, side, percent, down, any_reach(random, side));
}
