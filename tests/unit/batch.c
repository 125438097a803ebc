// What only a batch, or a workspace that is used for long, can get wrong.
#include "tests/unit/testing.h"

enum { BOARDS = 1500 };
static ts_board *boards[BOARDS];
static int answers[BOARDS];

// Runs `use` on each kernel that this CPU has, in a workspace for every puzzle.
static void with_each_kernel(const struct puzzle *puzzle, void (*use)(ts_workspace *workspace)) {
    for (const struct kernel *const *kernel = puzzle->library->kernels; *kernel; kernel++) {
        ts_workspace *workspace = ts_workspace_new((*kernel)->name, NULL, 0);
        assert_true(workspace || kernel_lacks(*kernel, cpu_features()));
        if (workspace)
            use(workspace);
        ts_workspace_free(workspace);
    }
}

static void assert_batch(ts_workspace *workspace, int first, int count, int limit) {
    static const ts_board *members[BOARDS];
    static ts_result results[BOARDS + 1];
    for (int i = 0; i < count; i++)
        members[i] = boards[first + i];
    results[count].moves = 12345;
    assert_int_equal(ts_solve_batch(workspace, members, (size_t)count, limit, results), 0);
    for (int i = 0; i < count; i++)
        assert_int_equal(results[i].moves,
                         within(answers[first + i], limit < 0 ? NO_LIMIT : limit));
    assert_int_equal(results[count].moves, 12345);
}

static void fill(const struct puzzle *puzzle, int longest_run, uint64_t seed) {
    struct random random = random_seeded(seed);
    for (int i = 0; i < BOARDS; i++) {
        if (longest_run && random_one_in(&random, longest_run))
            puzzle = puzzles[(puzzle->place + 1) % PUZZLE_COUNT];
        boards[i] = kept_board(puzzle);
        make_any_board(puzzle, &random, boards[i]);
        answers[i] = puzzle->textbook(boards[i]);
    }
}

static void try_every_count(ts_workspace *workspace) {
    for (int count = 0; count <= 600; count += THINNING)
        assert_batch(workspace, count, count + count / THINNING % 2 * (THINNING - 1),
                     count % 13 - 1);
    assert_batch(workspace, 0, BOARDS, TS_NO_LIMIT);
}

TEST(every_count_works) {
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        fill(puzzle, 0, 1);
        with_each_kernel(puzzle, try_every_count);
    }
}

TEST(puzzles_mix_in_one_batch) {
    for (int longest_run = 2; longest_run < 200; longest_run *= 6) {
        fill(puzzles[0], longest_run, 2);
        with_each_kernel(puzzles[0], try_every_count);
    }
}

static void try_whole_batch(ts_workspace *workspace) {
    assert_batch(workspace, 0, BOARDS, TS_NO_LIMIT);
}

// Every member is the board that a climb finds largest in one measure, so queues fill at once.
TEST(a_batch_of_the_largest_searches_fits) {
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        struct random random = random_seeded(3);
        struct features features = {.measure_count = 1};
        for (int measure = 0; measure < features.measure_count; measure++) {
            ts_board *edited = kept_board(puzzle);
            boards[0] = kept_board(puzzle);
            puzzle->make_extreme(&random, boards[0]);
            for (int step = 0, best = 0; step < 10000 / THINNING; step++) {
                board_copy(edited, boards[0]);
                puzzle->edit(&random, edited, false);
                puzzle->features(edited, &features);
                if (features.measures[measure] >= best)
                    board_copy(boards[0], edited);
                best = larger(best, features.measures[measure]);
            }
            answers[0] = fewest_moves(boards[0]);
            for (int i = 1; i < BOARDS; i++) {
                boards[i] = boards[0];
                answers[i] = answers[0];
            }
            with_each_kernel(puzzle, try_whole_batch);
        }
    }
}

// A stamp of 8 or 16 bits comes round again. Between two visits of a board, only an easy one runs,
// so any mark of the first visit is still there.
static void wait_for_stamps(ts_workspace *workspace) {
    int easy = 0;
    for (int i = 0; i < BOARDS; i++)
        easy = answers[i] > 0 && (answers[easy] < 0 || answers[i] < answers[easy]) ? i : easy;
    const int periods[] = {254, 255, 256, 257, 65534, 65535, 65536};
    for (int p = 0; p < 7; p++)
        for (int visit = 0; visit < 2; visit++)
            for (int i = 0; i < periods[p]; i++) {
                int board = i < 200 ? i : easy;
                assert_int_equal(ts_solve(workspace, boards[board], TS_NO_LIMIT, NULL).moves,
                                 answers[board]);
            }
}

static void reuse_for_long(ts_workspace *workspace) {
    for (int solved = 0; solved < 2000000 / THINNING / THINNING; solved += BOARDS)
        try_whole_batch(workspace);
}

TEST(a_workspace_lasts) {
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        fill(puzzle, 0, 4);
        with_each_kernel(puzzle, wait_for_stamps);
        with_each_kernel(puzzle, reuse_for_long);
    }
}

// An emulated kernel is too slow for all of the above, so it gets each size of batch that matters
// to it.
TEST(every_kernel_takes_batches_of_any_size) {
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        fill(puzzle, 0, 5);
        struct checker *checker = checker_with_emulated(puzzle, SWEEP_BUDGET);
        struct verdict verdict;
        for (size_t count = 1; count <= CHECK_BATCH_MAX;
             count += count < 40 ? THINNING : 31 * THINNING)
            assert_int_equal(check_batch(checker, (const ts_board *const *)boards + count,
                                         answers + count, count, &verdict),
                             count);
        checker_free(checker);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_takes_batches_of_any_size),
        cmocka_unit_test(every_count_works),
        cmocka_unit_test(puzzles_mix_in_one_batch),
        cmocka_unit_test(a_batch_of_the_largest_searches_fits),
        cmocka_unit_test(a_workspace_lasts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
