#include "fuzz/explain.h"
#include "fuzz/generate.h"
#include "tool/commands.h"
#include "tool/gen/exact.h"

#include <inttypes.h>

enum { ANY_ANSWER = -2 };

static int print_exact(struct exact *exact, long count) {
    struct trouble trouble = {0};
    exact->fast = open_workspace("fast", &trouble);
    long made = 0;
    for (ts_board board; exact->fast && made < count && exact_next(exact, &board); made++)
        print_board(stdout, &board);
    if (made < count)
        broken(&trouble, "found %s legal %s board with the answer %d%s%s",
               made ? "no further" : "no", exact->puzzle->name, exact->answer,
               made ? ", after " : "", made ? with_commas((uint64_t)made).text : "");
    ts_workspace_free(exact->fast);
    hashes_free(&exact->given);
    return made == count ? EXIT_CLEAN : report_trouble(&trouble);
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
    if (answer == 0)
        refuse(&usage, "no board is won in 0 moves");
    if (seed == unseeded)
        fprintf(stderr, "seed %" PRIu64 "\n", seed);
    if (answer != ANY_ANSWER)
        return print_exact(
            &(struct exact){puzzle, (int)answer, uniform, .random = random_seeded(seed)}, count);

    struct generator generator;
    generator_start(&generator, puzzle, problem->limit, seed);
    for (ts_board board; count > 0 && !ferror(stdout); count--) {
        if (uniform)
            puzzle->uniform(&generator.random, &board);
        else
            generate_aimed(&generator, &board);
        print_board(stdout, &board);
    }
    return EXIT_CLEAN;
}
