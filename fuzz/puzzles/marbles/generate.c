// Boards made from nothing, or from bytes.
#include "fuzz/puzzles/marbles/marbles.h"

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

static int extreme_side(struct random *random) {
    return random_one_in(random, 2) ? MARBLES_MAX_SIDE
                                    : random_between(random, MARBLES_MIN_SIDE, MARBLES_MAX_SIDE);
}

void marbles_extreme(struct random *random, ts_board *board) {
    for (bool made = false; !made;) {
        int rows = extreme_side(random);
        int cols = extreme_side(random);
        made = generate(random, board, rows, cols, random_between(random, 0, 40), 4);
    }
}

//     | rows | columns | red | blue | hole | walls, a byte a row ... |
//
// Missing bytes count as 0, so short inputs are small open boards. A piece whose cell is taken
// moves on to the next free one.
enum { PIECES_AT = 2, WALLS_AT = 5, SIZE = WALLS_AT + MARBLES_INNER };

void marbles_decode(const uint8_t *bytes, size_t size, ts_board *board) {
    uint8_t padded[SIZE] = {0};
    if (size > 0)
        memcpy(padded, bytes, size < SIZE ? size : SIZE);
    int height = 1 + padded[0] % MARBLES_INNER;
    int width = 1 + padded[1] % MARBLES_INNER;
    while (height * width < 3)
        width++;
    struct marbles_plan plan = {.rows = height + 2, .cols = width + 2};
    struct cell *pieces[] = {&plan.red, &plan.blue, &plan.hole};
    uint64_t taken = 0;
    for (int i = 0; i < 3; i++) {
        int place = padded[PIECES_AT + i] % (height * width);
        while (taken >> place & 1)
            place = (place + 1) % (height * width);
        taken |= UINT64_C(1) << place;
        *pieces[i] = cell_at(1 + place / width, 1 + place % width);
    }
    for (int row = 0; row < MARBLES_INNER; row++)
        plan.walls |= (uint64_t)padded[WALLS_AT + row] << MARBLES_INNER * row;
    marbles_build(board, &plan);
}
