#include "fuzz/generate.h"
#include "tool/checking/subject.h"
#include "tool/commands.h"
#include "tool/gen/exact.h"

#include <inttypes.h>

enum { ANY_ANSWER = -2 };

static int print_exact(struct exact exact, long count) {
    g_autoptr(GError) error = NULL;
    struct solver fast;
    if (!open_solver(&fast, exact.puzzle, "fast", &error))
        return report_error(error);
    LOCAL_BOARD(board, exact.puzzle->rules);
    g_autoptr(GHashTable) given = hashes_new();
    exact.fast = &fast;
    exact.given = given;
    exact.board = board;

    long made = 0;
    for (; made < count && exact_next(&exact); made++)
        print_board(stdout, board);
    if (made < count)
        broken(&error, "found %s legal %s board with the answer %d%s%s", made ? "no further" : "no",
               exact.puzzle->name, exact.answer, made ? ", after " : "",
               made ? with_commas((uint64_t)made).text : "");
    solver_close(&fast);
    return conclude(error, false);
}

// Whether the puzzle has boards that start already won, as far as a few random ones show.
static bool can_start_won(const struct puzzle *puzzle) {
    struct random random = random_seeded(0);
    LOCAL_BOARD(board, puzzle->rules);
    for (int tries = 0, position; tries < 10000; tries++) {
        puzzle->sketch(&random, board);
        if (puzzle->ref->start(board, &position) == WON)
            return true;
    }
    return false;
}

int command_gen(int argc, char **argv) {
    long count = 1;
    long answer = ANY_ANSWER;
    uint64_t unseeded = fresh_seed();
    uint64_t seed = unseeded;
    bool uniform = false;
    const struct flag flags[] = {
        {"count", "N", "how many boards (default 1)", .whole = &count, 1, 1000000000000},
        {"seed", "S", "the seed (default: a new one, printed on standard error)", .seed = &seed},
        {"answer", "K", "distinct boards whose fewest moves are K; -1 for no win", .whole = &answer,
         NO_WIN, INT_MAX},
        {"uniform", NULL, "uniformly random boards instead of aimed ones", .on = &uniform},
        {0},
    };
    const struct usage usage = {
        .command = "gen",
        .operands = "PROBLEM [OPTION...]",
        .about = "Prints legal boards, each aimed at an extreme that decides its answer.\n"
                 "A seed gives the same bytes on every machine.",
        .example = "twinsolve gen marbles-count --answer 11 --count 5 --seed 1",
        .least_operands = 1,
        .most_operands = 1,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    const struct puzzle *puzzle = NULL;
    const struct problem *problem = problem_argument(&usage, operands.items[0], &puzzle);
    if (answer == 0 && !can_start_won(puzzle))
        refuse(&usage, "no board is won in 0 moves");
    if (seed == unseeded)
        fprintf(stderr, "seed %" PRIu64 "\n", seed);
    if (answer != ANY_ANSWER)
        return print_exact((struct exact){.puzzle = puzzle,
                                          .answer = (int)answer,
                                          .uniform = uniform,
                                          .random = random_seeded(seed)},
                           count);

    struct generator generator;
    generator_start(&generator, puzzle, problem->limit, seed);
    for (; count > 0 && !ferror(stdout); count--) {
        if (uniform)
            puzzle->uniform(&generator.random, generator.board);
        print_board(stdout, uniform ? generator.board : generate_aimed(&generator));
    }
    generator_end(&generator);
    return EXIT_CLEAN;
}
