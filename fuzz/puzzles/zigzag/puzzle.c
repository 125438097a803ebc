#include "fuzz/puzzles/dice/textbook.h"
#include "fuzz/puzzles/zigzag/zigzag.h"

static inline int lands_on(const ts_board *board, int square) {
    return as_zigzag(board)->dice_board.lands[square];
}

static int textbook(const ts_board *board) {
    return dice_textbook(board, zigzag_goal(board));
}

static const struct problem problems[] = {
    {.name = "zigzag",
     .number = "909",
     .limit = NO_LIMIT,
     .form = PRINT_COUNT,
     .seconds = 2,
     .function = "snakesAndLadders"},
    {0},
};

static const struct workload workloads[] = {
    {.name = "20x20", .generate = zigzag_largest, .least = NO_WIN, .most = NO_LIMIT},
    {.name = "deep", .generate = zigzag_slow, .least = 60, .most = NO_LIMIT},
    {0},
};

static void describe_size(FILE *out, const ts_board *board) {
    fprintf(out, "%dx%d", as_zigzag(board)->dice_board.side, as_zigzag(board)->dice_board.side);
}

static void measure(const ts_board *board, struct reach *reach) {
    reach_note(reach, "side", as_zigzag(board)->dice_board.side, ZIGZAG_MOST_SIDE);
}

static uint64_t hash(const ts_board *any) {
    const struct zigzag_board *board = as_zigzag(any);
    uint64_t of_starts = hash_words(0, board->jump_starts, sizeof board->jump_starts);
    return hash_words(of_starts + (unsigned)board->dice_board.side, board->dice_board.lands + 1,
                      (size_t)zigzag_goal(any) * sizeof *board->dice_board.lands);
}

const struct puzzle zigzag_puzzle = {
    .hash = hash,
    .move_name = "roll",
    .mark = '[',
    .picture = &dice_picture,
    .describe_size = describe_size,
    .measure = measure,
    .problems = problems,
    .decode = zigzag_decode,
    .uniform = zigzag_uniform,
    .make_extreme = zigzag_extreme,
    .small = zigzag_small,
    .edit = zigzag_edit,
    .features = zigzag_features,
    .families = zigzag_families,
    .equivalent = zigzag_equivalent,
    .simpler = zigzag_simpler,
    .textbook = textbook,
    .planted_bugs = zigzag_planted_bugs,
    .solve_with_mistake = zigzag_solve_with_mistake,
    .workloads = workloads,
    .numbering = &zigzag_numbering,
    .external = &dice_external,
};
