// Boards with the same answer, and simpler boards.
#include "fuzz/puzzles/marbles/marbles.h"

static enum candidate made(ts_board *board, struct marbles_plan plan) {
    return marbles_build(board, &plan) ? CANDIDATE_MADE : CANDIDATE_SKIPPED;
}

// The seven other symmetries, then the board pushed into the far corner of a 10x10 one.
enum candidate marbles_equivalent(const ts_board *board, int index, ts_board *equivalent) {
    struct marbles_plan plan = marbles_plan_of(board);
    if (index < 7)
        return made(equivalent, plan_turned(plan, index + 1));
    if (index > 7)
        return CANDIDATES_END;
    if (plan.rows == MARBLES_MAX_SIDE && plan.cols == MARBLES_MAX_SIDE)
        return CANDIDATE_SKIPPED;
    for (int axis = 0; axis < 2; axis++, plan = plan_transposed(plan))
        while (plan.rows < MARBLES_MAX_SIDE)
            plan = plan_with_row(plan, 1, 0xff);
    return made(equivalent, plan);
}

void marbles_start_at(ts_board *board, int position) {
    struct marbles_plan plan = marbles_plan_of(board);
    plan.red = marbles_position_at(position).red;
    plan.blue = marbles_position_at(position).blue;
    marbles_build(board, &plan);
}

// Drops a row, a column, or a wall.
enum candidate marbles_simpler(const ts_board *board, int index, ts_board *simpler) {
    struct marbles_plan plan = marbles_plan_of(board);
    if (index < plan.rows - 2)
        return made(simpler, plan_without_row(plan, 1 + index));
    index -= plan.rows - 2;
    if (index < plan.cols - 2)
        return made(simpler, plan_transposed(plan_without_row(plan_transposed(plan), 1 + index)));
    index -= plan.cols - 2;
    if (index >= MARBLES_INNER * MARBLES_INNER)
        return CANDIDATES_END;
    if (!(plan.walls >> index & 1))
        return CANDIDATE_SKIPPED;
    plan.walls ^= UINT64_C(1) << index;
    return made(simpler, plan);
}
