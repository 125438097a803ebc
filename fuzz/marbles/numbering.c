// Every board of a size. With n cells inside the border there are
//
//     n (n - 1) (n - 2)  *  2^(n - 3)
//     red, blue, hole       walls on the other cells
//
// Stored sweeps hold ranges of these numbers, so the order must never change.
#include "fuzz/marbles/marbles.h"

static const char *count_boards(const int size[2], uint64_t *count) {
    for (int i = 0; i < 2; i++)
        if (size[i] < MARBLES_MIN_SIDE || size[i] > MARBLES_MAX_SIDE)
            return "rows and columns, with the border, must be 3 to 10";
    uint64_t cells = (uint64_t)(size[0] - 2) * (uint64_t)(size[1] - 2);
    if (cells < 3)
        return "there is no room inside the border for two marbles and a hole";
    if (cells > 49)
        return "more than 49 inner cells make more boards than can be numbered";
    *count = cells * (cells - 1) * (cells - 2) << (cells - 3);
    return NULL;
}

static void board_at(const int size[2], uint64_t index, ts_board *board) {
    struct marbles_plan plan = {.rows = size[0], .cols = size[1]};
    uint64_t unused = marbles_inner_cells(plan.rows, plan.cols);
    uint64_t choices = (uint64_t)(plan.rows - 2) * (uint64_t)(plan.cols - 2);
    struct cell *pieces[] = {&plan.red, &plan.blue, &plan.hole};
    for (int i = 0; i < 3; i++, choices--) {
        uint64_t later = unused;
        for (uint64_t skip = index % choices; skip > 0; skip--)
            later &= later - 1;
        index /= choices;
        *pieces[i] = cell_of_index((unsigned)__builtin_ctzll(later));
        unused &= ~wall_bit(*pieces[i]);
    }
    for (; index; index >>= 1, unused &= unused - 1)
        plan.walls |= unused & -unused & -(index & 1);
    marbles_build(board, &plan);
}

const struct numbering marbles_numbering = {
    .options = {"size"},
    .help = {"rows and columns, such as 5x6; those of marbles include the border"},
    .count = count_boards,
    .board_at = board_at,
};
