#include "fuzz/puzzles/snakes/snakes.h"

#define MOST_SQUARES SNAKES_GOAL
#include "fuzz/puzzles/dice/textbook.h"

static inline int lands_on(const ts_board *board, int square) {
    return as_snakes(board)->lands[square];
}

static int textbook(const ts_board *board) {
    return dice_textbook(board, SNAKES_GOAL);
}

static const struct problem problems[] = {
    {.name = "snakes", .number = "16928", .limit = NO_LIMIT, .form = PRINT_COUNT, .seconds = 1},
    {0},
};

static const struct workload workloads[] = {
    {.name = "uniform", .generate = snakes_uniform, .least = NO_WIN, .most = NO_LIMIT},
    {.name = "deep", .generate = snakes_slow, .least = 12, .most = NO_LIMIT},
    {.name = "unsolvable", .generate = snakes_blocked, .least = NO_WIN, .most = NO_WIN},
    {0},
};

static void describe_size(FILE *out, const ts_board *board) {
    fprintf(out, "%d jumps", snakes_jump_count(as_snakes(board)));
}

static void measure(const ts_board *board, struct reach *reach) {
    reach_note(reach, "ladders", as_snakes(board)->ladders, SNAKES_MAX_EACH);
    reach_note(reach, "snakes", as_snakes(board)->snakes, SNAKES_MAX_EACH);
}

static uint64_t hash(const ts_board *any) {
    const struct snakes_board *board = as_snakes(any);
    return hash_words(scramble(board->ladders), board->jumps,
                      (size_t)snakes_jump_count(board) * sizeof *board->jumps);
}

const struct puzzle snakes_puzzle = {
    .hash = hash,
    .move_name = "roll",
    .picture = &dice_picture,
    .describe_size = describe_size,
    .measure = measure,
    .problems = problems,
    .decode = snakes_decode,
    .uniform = snakes_uniform,
    .make_extreme = snakes_extreme,
    .edit = snakes_edit,
    .features = snakes_features,
    .families = snakes_families,
    .equivalent = snakes_equivalent,
    .simpler = snakes_simpler,
    .textbook = textbook,
    .planted_bugs = snakes_planted_bugs,
    .solve_with_mistake = snakes_solve_with_mistake,
    .workloads = workloads,
    .literal_moves = 7,
    .numbering = &snakes_numbering,
    .external = &dice_external,
};
