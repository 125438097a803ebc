#include "fuzz/boards/answer.h"
#include "fuzz/boards/generate.h"
#include "tool/commands/bench/bench.h"
#include "tool/commands/commands.h"
#include "tool/commands/gen/exact.h"

#include <inttypes.h>

enum { ANY_ANSWER = -2 };

// Where an input holds several cases, boards wait until they fill one. NULL ends the last.
static void give(const ts_board *board) {
    static GPtrArray *waiting;
    waiting = waiting ? waiting : boards_new();
    if (board)
        g_ptr_array_add(waiting, board_duplicate(board));
    if (board && waiting->len < (guint)puzzle_of(board)->problems->cases)
        return;
    g_autofree char *text = input_text(boards_in(waiting), waiting->len);
    fputs(text, stdout);
    g_ptr_array_set_size(waiting, 0);
}

// All of them, unless a count was given.
static void print_workload(struct solver *fast, const char *name, long count, GError **error) {
    const struct puzzle *puzzle = fast->puzzle;
    struct workload_source source;
    if (!find_workload(puzzle, name, &source, error)) {
        g_autoptr(GPtrArray) known = strings_new();
        list_workloads(puzzle, known);
        g_autofree char *names = strings_join(known, ", ");
        bad_input(error, "%s has no boards for a workload named '%s'; there are %s", puzzle->name,
                  name, names);
        return;
    }
    g_autoptr(GPtrArray) boards = make_workload(&source, fast, false);
    for (guint i = 0; i < boards->len && (count == 0 || i < count); i++)
        give(boards->pdata[i]);
    if (source.boards)
        g_ptr_array_unref(source.boards);
}

static void print_exact(struct exact exact, long count, GError **error) {
    LOCAL_BOARD(board, exact.puzzle->rules);
    g_autoptr(GHashTable) given = hashes_new();
    exact.given = given;
    exact.board = board;

    long made = 0;
    for (; made < count && exact_next(&exact); made++)
        give(board);
    if (made < count)
        broken(error, "found %s legal %s board with the answer %d%s%s", made ? "no further" : "no",
               exact.puzzle->name, exact.answer, made ? ", after " : "",
               made ? with_commas((uint64_t)made).text : "");
}

// Whether the puzzle has boards that start already won, as far as a few random ones show.
static bool can_start_won(const struct puzzle *puzzle) {
    struct random random = random_seeded(0);
    LOCAL_BOARD(board, puzzle->rules);
    for (int tries = 0; tries < 10000; tries += 1 + work_of(board) / 10000) {
        make_cheap_board(&random, board);
        if (quick_answer(board) == 0)
            return true;
    }
    return false;
}

int command_gen(int argc, char **argv) {
    long count = 0;
    const char *workload = NULL;
    long answer = ANY_ANSWER;
    uint64_t unseeded = fresh_seed();
    uint64_t seed = unseeded;
    bool uniform = false;
    const struct flag flags[] = {
        {"count", "N", "how many boards (default 1)", .whole = &count, 1, 1000000000000},
        {"seed", "S", "the seed (default: a new one, printed on standard error)", .seed = &seed},
        {"answer", "K", "distinct boards whose fewest moves are K; -1 for no win", .whole = &answer,
         NO_WIN, INT_MAX},
        {"uniform", NULL, "uniformly random boards instead of guided ones", .on = &uniform},
        {"workload", "NAME", "the benchmark's boards of this workload, in its order",
         .text = &workload},
        {0},
    };
    const struct usage usage = {
        .command = "gen",
        .operands = "PROBLEM [OPTION...]",
        .about = "Prints legal boards, each guided to an extreme that decides its answer.\n"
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
    if (workload && (answer != ANY_ANSWER || uniform || seed != unseeded))
        refuse(&usage, "a workload's boards are fixed, so only --count can go with --workload");
    if (seed == unseeded && !workload)
        fprintf(stderr, "seed %" PRIu64 "\n", seed);
    if (workload || answer != ANY_ANSWER) {
        g_autoptr(GError) error = NULL;
        struct solver fast;
        char cause[256];
        if (!solver_open(puzzle, "fast", &fast, cause, sizeof cause))
            bad_input(&error, "%s", cause);
        else if (workload)
            print_workload(&fast, workload, count, &error);
        else
            print_exact((struct exact){.puzzle = puzzle,
                                       .answer = (int)answer,
                                       .uniform = uniform,
                                       .random = random_seeded(seed),
                                       .fast = &fast},
                        MAX(count, 1), &error);
        give(NULL);
        solver_close(&fast);
        return conclude(error, false);
    }

    struct generator generator = generator_new(puzzle, seed);
    for (count = MAX(count, 1); count > 0 && !ferror(stdout); count--) {
        if (uniform)
            puzzle->uniform(&generator.random, generator.board);
        give(uniform ? generator.board : generate_guided(&generator, problem->limit));
    }
    give(NULL);
    generator_free(&generator);
    return EXIT_CLEAN;
}
