// Small changes to a board.
#include "fuzz/puzzles/marbles/marbles.h"

static struct cell neighbour(struct random *random, const struct marbles_plan *plan,
                             struct cell cell) {
    int row = cell.row + random_between(random, -1, 1);
    int col = cell.col + random_between(random, -1, 1);
    return cell_at(larger(1, smaller(row, plan->rows - 2)),
                   larger(1, smaller(col, plan->cols - 2)));
}

static void move_wall(struct random *random, struct marbles_plan *plan) {
    struct cell one = random_cell(random, plan, 16);
    for (int tries = 0; tries < 8 && !(plan->walls & wall_bit(one)); tries++)
        one = random_cell(random, plan, 16);
    plan->walls = (plan->walls & ~wall_bit(one)) | wall_bit(neighbour(random, plan, one));
}

static void move_piece(struct random *random, struct marbles_plan *plan) {
    struct cell *pieces[] = {&plan->red, &plan->blue, &plan->hole};
    int index = random_below(random, 3);
    struct cell *piece = pieces[index];
    struct cell *next = pieces[(index + 1) % 3];
    struct cell was = *piece;
    switch (random_below(random, 6)) {
    case 0:
        *piece = *next;
        *next = was;
        break;
    case 1:
        *piece = neighbour(random, plan, *next);
        break;
    case 2:
    case 3:
        *piece = neighbour(random, plan, was);
        break;
    default:
        *piece = random_cell(random, plan, 4);
    }
}

// Opens a whole row, drops one, or adds one.
static void change_row(struct random *random, struct marbles_plan *plan, bool keep_shape) {
    int row = random_edgy(random, 1, plan->rows - 2, 4);
    int choice = keep_shape ? 0 : random_below(random, 4);
    if (choice == 0) {
        plan->walls &= ~(UINT64_C(0xff) << MARBLES_INNER * (row - 1));
    } else if (choice == 1) {
        *plan = plan_without_row(*plan, row);
    } else {
        uint64_t bits = random_bits(random);
        *plan = plan_with_row(*plan, row + (int)(bits >> 63), (unsigned)(bits & bits >> 8));
    }
}

static void change(struct random *random, struct marbles_plan *plan, bool keep_shape) {
    int choice = random_below(random, 32);
    if (choice < 12) {
        plan->walls ^= wall_bit(random_cell(random, plan, 16));
    } else if (choice < 18) {
        move_wall(random, plan);
    } else if (choice < 27) {
        move_piece(random, plan);
    } else if (choice < 29) {
        change_row(random, plan, keep_shape);
    } else if (choice < 31) {
        *plan = plan_transposed(*plan);
        change_row(random, plan, keep_shape);
        *plan = plan_transposed(*plan);
    } else {
        *plan = plan_turned(*plan, random_below(random, 8) & (keep_shape ? 5 : 7));
    }
}

void marbles_edit(struct random *random, ts_board *board, bool keep_shape) {
    struct marbles_plan plan;
    do {
        plan = marbles_plan_of(board);
        change(random, &plan, keep_shape);
    } while (!marbles_build(board, &plan));
}
