#include "fuzz/marbles/marbles.h"

extern const struct picture marbles_picture;

static const struct problem problems[] = {
    {"marbles-possible", "13459", MARBLES_LIMIT, PRINT_POSSIBLE, .seconds = 2},
    {"marbles-count", "13460", MARBLES_LIMIT, PRINT_COUNT, .seconds = 2},
    {"marbles-path", "15644", MARBLES_LIMIT, PRINT_COUNT_AND_PLAY, .seconds = 2},
    {"marbles", "15653", UNLIMITED, PRINT_COUNT, .seconds = 2},
    {0},
};

static const struct workload workloads[] = {
    {.name = "uniform", .draw = marbles_uniform, .least = NO_WIN, .most = UNLIMITED},
    {.name = "10x10", .draw = marbles_full_size, .least = NO_WIN, .most = UNLIMITED},
    {.name = "deep", .draw = marbles_full_size, .least = 20, .most = UNLIMITED, .climb = true},
    {.name = "unsolvable", .draw = marbles_full_size, .least = NO_WIN, .most = NO_WIN},
    {0},
};

const struct puzzle marbles_puzzle = {
    .name = "marbles",
    .move_name = "tilt",
    .mark = '#',
    .rules = &marbles_rules,
    .ref = &marbles_ref,
    .picture = &marbles_picture,
    .problems = problems,
    .decode = marbles_decode,
    .encode = marbles_encode,
    .uniform = marbles_uniform,
    .sketch = marbles_sketch,
    .edit = marbles_edit,
    .cross = marbles_cross,
    .survey = marbles_survey,
    .families = marbles_families,
    .measure_names = marbles_measure_names,
    .long_answer = 36,
    .twin = marbles_twin,
    .simpler = marbles_simpler,
    .textbook = marbles_textbook,
    .mutants = marbles_mutants,
    .solve_with_mistake = marbles_solve_with_mistake,
    .workloads = workloads,
    .literal_moves = 10,
    .numbering = &marbles_numbering,
};
