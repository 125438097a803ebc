// Boards made from nothing.
#include "fuzz/marbles/marbles.h"

enum { NO_FAVOUR = INT_MAX }; // as the odds of an edge

static bool generate(struct random *random, ts_board *board, int rows, int cols, int wall_percent,
                     int edge_odds) {
    if ((rows - 2) * (cols - 2) < 3)
        return false;
    struct marbles_plan plan = {.rows = rows, .cols = cols};
    for (int row = 1; row < rows - 1; row++)
        for (int col = 1; col < cols - 1; col++)
            if (random_below(random, 100) < wall_percent)
                plan.walls |= wall_bit(cell_at(row, col));
    do {
        plan.red = random_cell(random, &plan, edge_odds);
        plan.blue = random_cell(random, &plan, edge_odds);
        plan.hole = random_cell(random, &plan, edge_odds);
    } while (!marbles_build(board, &plan));
    return true;
}

// 10%, 25% or 40%.
static int mixed_walls(struct random *random) {
    return 10 + 15 * random_below(random, 3);
}

void marbles_uniform(struct random *random, ts_board *board) {
    for (bool made = false; !made;) {
        int rows = random_between(random, MARBLES_MIN_SIDE, MARBLES_MAX_SIDE);
        int cols = random_between(random, MARBLES_MIN_SIDE, MARBLES_MAX_SIDE);
        made = generate(random, board, rows, cols, mixed_walls(random), NO_FAVOUR);
    }
}

void marbles_full_size(struct random *random, ts_board *board) {
    generate(random, board, MARBLES_MAX_SIDE, MARBLES_MAX_SIDE, mixed_walls(random), NO_FAVOUR);
}

static int sketch_side(struct random *random) {
    return random_one_in(random, 2) ? MARBLES_MAX_SIDE
                                    : random_between(random, MARBLES_MIN_SIDE, MARBLES_MAX_SIDE);
}

void marbles_sketch(struct random *random, ts_board *board) {
    for (bool made = false; !made;) {
        int rows = sketch_side(random);
        int cols = sketch_side(random);
        made = generate(random, board, rows, cols, random_between(random, 0, 40), 4);
    }
}
