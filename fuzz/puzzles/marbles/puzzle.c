#include "fuzz/puzzles/marbles/marbles.h"

static const struct problem problems[] = {
    {"marbles-possible", "13459", MARBLES_LIMIT, PRINT_POSSIBLE, .seconds = 2},
    {"marbles-count", "13460", MARBLES_LIMIT, PRINT_COUNT, .seconds = 2},
    {"marbles-path", "15644", MARBLES_LIMIT, PRINT_COUNT_AND_PLAY, .seconds = 2},
    {"marbles", "15653", NO_LIMIT, PRINT_COUNT, .seconds = 2},
    {0},
};

static const struct workload workloads[] = {
    {.name = "uniform", .generate = marbles_uniform, .least = NO_WIN, .most = NO_LIMIT},
    {.name = "10x10", .generate = marbles_full_size, .least = NO_WIN, .most = NO_LIMIT},
    {.name = "deep", .generate = marbles_full_size, .least = 20, .most = NO_LIMIT, .climb = true},
    {.name = "unsolvable", .generate = marbles_full_size, .least = NO_WIN, .most = NO_WIN},
    {0},
};

static void describe_size(FILE *out, const ts_board *board) {
    fprintf(out, "%dx%d", as_marbles(board)->rows, as_marbles(board)->cols);
}

static void measure(const ts_board *board, struct reach *reach) {
    reach_note(reach, "rows", as_marbles(board)->rows, MARBLES_MAX_SIDE);
    reach_note(reach, "columns", as_marbles(board)->cols, MARBLES_MAX_SIDE);
}

static uint64_t hash(const ts_board *any) {
    const struct marbles_board *board = as_marbles(any);
    uint8_t rest[] = {board->red.row,  board->red.col,  board->blue.row, board->blue.col,
                      board->hole.row, board->hole.col, board->rows,     board->cols};
    return hash_words(scramble(board->walls), rest, sizeof rest);
}

const struct puzzle marbles_puzzle = {
    .hash = hash,
    .move_name = "tilt",
    .mark = '#',
    .picture = &marbles_picture,
    .describe_size = describe_size,
    .measure = measure,
    .problems = problems,
    .decode = marbles_decode,
    .uniform = marbles_uniform,
    .make_extreme = marbles_extreme,
    .edit = marbles_edit,
    .features = marbles_features,
    .families = marbles_families,
    .equivalent = marbles_equivalent,
    .simpler = marbles_simpler,
    .start_at = marbles_start_at,
    .external = &marbles_external,
    .textbook = marbles_textbook,
    .planted_bugs = marbles_planted_bugs,
    .solve_with_mistake = marbles_solve_with_mistake,
    .workloads = workloads,
    .literal_moves = 10,
    .numbering = &marbles_numbering,
};
