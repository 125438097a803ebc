#include "fuzz/boards/answer.h"
#include "fuzz/boards/generate.h"
#include "tool/commands/bench/bench.h"
#include "tool/commands/commands.h"

enum { ANY_ANSWER = -2 };

// Where an input holds several cases, boards wait until they fill one. NULL ends the last.
static void give(const ts_board *board) {
    static GPtrArray *waiting;
    waiting = waiting ? waiting : boards_new();
    if (board)
        g_ptr_array_add(waiting, board_duplicate(board));
    guint cases = waiting->len ? (guint)puzzle_of(waiting->pdata[0])->problems->cases : 0;
    if (board && waiting->len < cases)
        return;
    g_autofree char *text =
        cases ? input_text(boards_in(waiting), waiting->len) : text_of_boards(waiting);
    fputs(text, stdout);
    g_ptr_array_set_size(waiting, 0);
}

// All of them, unless a count was given.
static void give_workload(struct solver *fast, const char *name, long count) {
    const struct workload_source *source = find_workload(fast->puzzle, name);
    g_autoptr(GPtrArray) known = strings_new();
    list_workloads(fast->puzzle, known);
    if (!source)
        bad_input("%s has no boards for a workload named '%s'; there are %s", fast->puzzle->name,
                  name, strings_join(known, ", "));
    g_autoptr(GPtrArray) boards = make_workload(source, fast, false);
    for (guint i = 0; i < boards->len && (count == 0 || i < count); i++)
        give(boards->pdata[i]);
}

static void give_any(const struct puzzle *puzzle, int limit, bool uniform, uint64_t seed,
                     long count) {
    struct generator generator = generator_new(puzzle, seed);
    for (; count > 0 && !ferror(stdout); count--) {
        if (uniform)
            puzzle->uniform(&generator.random, generator.board);
        give(uniform ? generator.board : generate_guided(&generator, limit));
    }
    generator_free(&generator);
}

enum { UNIFORM_TRIES = 3000000, CLIMB_STEPS = 1000000, CLIMBS = 8, WALK_STEPS = 200, WALKS = 64 };

// Distinct legal boards that all have one answer. The search is bounded in steps, not time, so a
// seed gives the same boards on any machine.
struct exact {
    const struct puzzle *puzzle;
    int answer;
    bool uniform; // generates boards until one fits, instead of climbing
    struct random random;
    struct solver *fast;
    GHashTable *given;
    ts_board *board;   // the latest
    size_t walks_left; // from `board`, before a fresh climb
    struct generator generator;
    int nearest; // of the answers so far
};

static struct walk walk_of(struct exact *exact) {
    return (struct walk){&exact->random, solver_answer, exact->fast,
                         exact->answer,  exact->answer, .keep_shape = false};
}

// The climb asks `fast`, which does not have the last word.
static bool is_fresh(struct exact *exact) {
    return spot_checked_answer(exact->board) == exact->answer &&
           hashes_add(exact->given, board_hash(exact->board));
}

// Returns how far the answer is from the wanted one.
static int64_t comes_near(struct exact *exact, int answer) {
    int64_t away = llabs((int64_t)answer - exact->answer);
    exact->nearest =
        exact->nearest == ANY_ANSWER || away < llabs((int64_t)exact->nearest - exact->answer)
            ? answer
            : exact->nearest;
    return away;
}

static bool try_uniformly(struct exact *exact) {
    for (long tries = 0; tries < UNIFORM_TRIES;) {
        exact->puzzle->uniform(&exact->random, exact->board);
        struct survey survey = survey_of(exact->board, budget_for_size(exact->board));
        tries += 1 + survey.work / 100;
        if (survey.answer != OVER_BUDGET &&
            comes_near(exact, solver_answer(exact->fast, exact->board)) == 0 && is_fresh(exact))
            return true;
    }
    return false;
}

static bool walk_on(struct exact *exact) {
    struct walk walk = walk_of(exact);
    for (int walks = 0; walks < WALKS; walks++) {
        walk_at_random(&walk, exact->board, WALK_STEPS);
        if (is_fresh(exact))
            return true;
    }
    return false;
}

// A climb starts from the nearest of the archive's next boards.
static void find_start(struct exact *exact, long steps, ts_board *board) {
    enum { WORK_OF_A_STEP = 400 };
    const struct archive *archive = exact->generator.archive;
    int64_t least = INT64_MAX;
    uint64_t end = archive->work + (uint64_t)steps * WORK_OF_A_STEP;
    for (long boards = 0; least > 0 && archive->work < end && boards < steps / 8; boards++) {
        const ts_board *next = generate_next(&exact->generator);
        int64_t away = comes_near(exact, archive->features.answer);
        if (away <= least)
            board_copy(board, next);
        least = MIN(least, away);
    }
}

// Short climbs come first. The harder a board was to reach, the more are taken from around it.
static bool climb(struct exact *exact) {
    struct walk walk = walk_of(exact);
    LOCAL_BOARD(board, exact->puzzle->rules);
    long spent = 0;
    for (long steps = 1000; spent < (long)CLIMBS * CLIMB_STEPS; steps += steps / 2) {
        steps = MIN(steps, CLIMB_STEPS);
        spent += steps;
        find_start(exact, steps, board);
        if (comes_near(exact, climb_to_answer(&walk, board, steps)) > 0)
            continue;
        board_copy(exact->board, board);
        exact->walks_left = (size_t)spent / 10000 + g_hash_table_size(exact->given) / 8;
        if (is_fresh(exact) || walk_on(exact))
            return true;
    }
    return g_hash_table_size(exact->given) > 0 && walk_on(exact);
}

// False when it finds no further board.
static bool exact_next(struct exact *exact) {
    if (exact->uniform)
        return try_uniformly(exact);
    bool may_walk = exact->walks_left > 0;
    exact->walks_left -= may_walk;
    return (may_walk && walk_on(exact)) || climb(exact);
}

static void give_exact(struct solver *fast, int answer, bool uniform, uint64_t seed, long count) {
    LOCAL_BOARD(board, fast->puzzle->rules);
    g_autoptr(GHashTable) given = hashes_new();
    struct exact exact = {fast->puzzle,
                          answer,
                          uniform,
                          random_seeded(seed),
                          fast,
                          given,
                          board,
                          0,
                          generator_new(fast->puzzle, seed),
                          ANY_ANSWER};
    long made = 0;
    for (; made < count && exact_next(&exact); made++)
        give(board);
    give(NULL);
    if (made == 0)
        broken("found no legal %s board with the answer %d%s", exact.puzzle->name, answer,
               exact.nearest == ANY_ANSWER ? "" : formatted("; the nearest had %d", exact.nearest));
    if (made < count)
        broken("found no further legal %s board with the answer %d, after %s", exact.puzzle->name,
               answer, with_commas((uint64_t)made));
    generator_free(&exact.generator);
}

// Whether the puzzle has boards that start already won, as far as a few random ones show.
static bool can_start_won(const struct puzzle *puzzle) {
    struct random random = random_seeded(0);
    LOCAL_BOARD(board, puzzle->rules);
    for (int64_t tries = 0; tries < 10000;) {
        tries += 1 + make_cheap_board(&random, board) / 10000;
        if (quick_answer(board) == 0)
            return true;
    }
    return false;
}

void command_gen(int argc, char **argv) {
    long count = 0;
    const char *workload = NULL;
    long answer = ANY_ANSWER;
    uint64_t unseeded = fresh_seed();
    uint64_t seed = unseeded;
    bool uniform = false;
    g_autoptr(GPtrArray) samples = strings_new();
    const struct flag flags[] = {
        {"count", "N", "how many boards (default 1)", .whole = &count, 1, 1000000000000},
        {"seed", "S", "the seed (default: a new one, printed on standard error)", .seed = &seed},
        {"answer", "K", "distinct boards whose fewest moves are K; -1 for no win", .whole = &answer,
         NO_WIN, INT_MAX},
        {"uniform", NULL, "uniformly random boards instead of guided ones", .on = &uniform},
        {"workload", "NAME", "the benchmark's boards of this workload, in its order",
         .text = &workload},
        SAMPLES_FLAG(samples),
        {0},
    };
    const struct usage usage = {
        .command = "gen",
        .operands = "PROBLEM [OPTION...]",
        .about = "Prints legal boards, each chosen for being unlike those before it.\n"
                 "A seed gives the same bytes on every machine.",
        .example = "twinsolve gen marbles-count --answer 11 --count 5 --seed 1",
        .least_operands = 1,
        .most_operands = 1,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    const struct puzzle *puzzle = NULL;
    const struct problem *problem = problem_argument(&usage, operands.items[0], &puzzle);
    take_samples(samples, puzzle);
    if (answer == 0 && !can_start_won(puzzle))
        refuse(&usage, "no board is won in 0 moves");
    if (workload && (answer != ANY_ANSWER || uniform || seed != unseeded))
        refuse(&usage, "a workload's boards are fixed, so only --count can go with --workload");
    if (seed == unseeded && !workload)
        fprintf(stderr, "seed %" PRIu64 "\n", seed);
    struct solver fast;
    const char *cause;
    if (!workload && answer == ANY_ANSWER)
        give_any(puzzle, problem->limit, uniform, seed, MAX(count, 1));
    else if (!solver_open(puzzle, "fast", &fast, &cause))
        bad_input("%s", cause);
    else if (workload)
        give_workload(&fast, workload, count);
    else
        give_exact(&fast, (int)answer, uniform, seed, MAX(count, 1));
    give(NULL);
    end_with(EXIT_CLEAN);
}
