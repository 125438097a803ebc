#include "fuzz/snakes/snakes.h"

extern const struct picture snakes_picture;

static const struct problem problems[] = {
    {.name = "snakes", .number = "16928", .limit = UNLIMITED, .form = PRINT_COUNT, .seconds = 1},
    {0},
};

static const struct workload workloads[] = {
    {.name = "uniform", .draw = snakes_uniform, .least = NO_WIN, .most = UNLIMITED},
    {.name = "deep", .draw = snakes_slow, .least = 12, .most = UNLIMITED},
    {.name = "unsolvable", .draw = snakes_blocked, .least = NO_WIN, .most = NO_WIN},
    {0},
};

const struct puzzle snakes_puzzle = {
    .name = "snakes",
    .move_name = "roll",
    .rules = &snakes_rules,
    .ref = &snakes_ref,
    .picture = &snakes_picture,
    .problems = problems,
    .decode = snakes_decode,
    .encode = snakes_encode,
    .uniform = snakes_uniform,
    .sketch = snakes_sketch,
    .edit = snakes_edit,
    .cross = snakes_cross,
    .survey = snakes_survey,
    .families = snakes_families,
    .measure_names = snakes_measure_names,
    .long_answer = 19,
    .twin = snakes_twin,
    .simpler = snakes_simpler,
    .textbook = snakes_textbook,
    .mutants = snakes_mutants,
    .solve_with_mistake = snakes_solve_with_mistake,
    .workloads = workloads,
    .literal_moves = 7,
    .numbering = &snakes_numbering,
};
