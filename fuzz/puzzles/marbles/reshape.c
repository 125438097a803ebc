// Changes of shape. Each works on rows; for columns, transpose before and after.
#include "fuzz/puzzles/marbles/marbles.h"

struct marbles_plan plan_transposed(struct marbles_plan plan) {
    struct marbles_plan turned = {
        .rows = plan.cols,
        .cols = plan.rows,
        .red = {plan.red.col, plan.red.row},
        .blue = {plan.blue.col, plan.blue.row},
        .hole = {plan.hole.col, plan.hole.row},
    };
    // The multiplication gathers one column's bits into the top byte.
    for (int col = 0; col < MARBLES_INNER; col++)
        turned.walls |= (plan.walls >> col & 0x0101010101010101U) * 0x0102040810204080U >>
                        56 << MARBLES_INNER * col;
    return turned;
}

static struct marbles_plan plan_upside_down(struct marbles_plan plan) {
    plan.walls = __builtin_bswap64(plan.walls) >> MARBLES_INNER * (MARBLES_MAX_SIDE - plan.rows);
    struct cell *pieces[] = {&plan.red, &plan.blue, &plan.hole};
    for (int i = 0; i < 3; i++)
        pieces[i]->row = (uint8_t)(plan.rows - 1 - pieces[i]->row);
    return plan;
}

struct marbles_plan plan_turned(struct marbles_plan plan, int symmetry) {
    if (symmetry & 1)
        plan = plan_upside_down(plan);
    if (symmetry & 2)
        plan = plan_transposed(plan);
    // Twice upside down would be no change, so without a transposition it mirrors the columns.
    if (symmetry & 4)
        plan = symmetry & 2 ? plan_upside_down(plan)
                            : plan_transposed(plan_upside_down(plan_transposed(plan)));
    return plan;
}

static uint64_t rows_above(int row) {
    return (UINT64_C(1) << MARBLES_INNER * (row - 1)) - 1;
}

struct marbles_plan plan_without_row(struct marbles_plan plan, int row) {
    plan.walls = (plan.walls & rows_above(row)) | (plan.walls >> MARBLES_INNER & ~rows_above(row));
    plan.rows--;
    struct cell *pieces[] = {&plan.red, &plan.blue, &plan.hole};
    for (int i = 0; i < 3; i++)
        pieces[i]->row =
            (uint8_t)(pieces[i]->row == row ? 0 : pieces[i]->row - (pieces[i]->row > row));
    return plan;
}

struct marbles_plan plan_with_row(struct marbles_plan plan, int row, unsigned walls) {
    if (++plan.rows > MARBLES_MAX_SIDE)
        return plan;
    plan.walls = (plan.walls & rows_above(row)) | (plan.walls & ~rows_above(row)) << MARBLES_INNER |
                 (uint64_t)(walls & 0xff) << MARBLES_INNER * (row - 1);
    struct cell *pieces[] = {&plan.red, &plan.blue, &plan.hole};
    for (int i = 0; i < 3; i++)
        pieces[i]->row = (uint8_t)(pieces[i]->row + (pieces[i]->row >= row));
    return plan;
}
