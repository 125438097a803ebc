// The promises of twinsolve.h.
#include "tests/unit/testing.h"

#include "api/solvers.h"

#include <pthread.h>

static const char TWO_TILTS[] = "5 5\n#####\n#R.B#\n#.###\n#.O.#\n#####\n";
static const char BOTH_FALL[] = "3 5\n#####\n#ORB#\n#####\n";

static void assert_result(ts_result result, ts_status status, int moves) {
    assert_int_equal(result.status, status);
    assert_int_equal(result.moves, moves);
}

TEST(the_four_results_are_distinct) {
    const ts_board *won = board_of("marbles", TWO_TILTS);
    const ts_board *lost = board_of("marbles", BOTH_FALL);
    const char *const solvers[] = {"ref", "fast", "packed", "portable"};
    for (int i = 0; i < 4; i++) {
        ts_workspace *workspace = ts_workspace_new(solvers[i], NULL, 0);
        const char *play = NULL;
        assert_result(ts_solve(workspace, won, TS_NO_LIMIT, &play), TS_SOLVED, 2);
        assert_string_equal(play, "DR");
        assert_result(ts_solve(workspace, won, 2, NULL), TS_SOLVED, 2);
        assert_result(ts_solve(workspace, won, INT_MAX, NULL), TS_SOLVED, 2);
        assert_result(ts_solve(workspace, won, 1, &play), TS_NOT_WITHIN_LIMIT, -1);
        assert_string_equal(play, "");
        assert_result(ts_solve(workspace, won, 0, NULL), TS_NOT_WITHIN_LIMIT, -1);
        assert_result(ts_solve(workspace, lost, TS_NO_LIMIT, NULL), TS_IMPOSSIBLE, -1);
        assert_result(ts_solve(workspace, lost, INT_MAX, NULL), TS_NOT_WITHIN_LIMIT, -1);
        assert_result(ts_solve(workspace, won, -2, NULL), TS_ERROR, -1);
        assert_result(ts_solve(workspace, NULL, 5, NULL), TS_ERROR, -1);
        assert_result(ts_solve(NULL, won, 5, NULL), TS_ERROR, -1);
        ts_workspace_free(workspace);
    }
}

TEST(parsing_gives_a_line_and_a_cause) {
    char error[128];
    assert_null(ts_board_parse("snakes", "1 1\n9 3\n", 8, error, sizeof error));
    assert_non_null(strstr(error, "line 2: ladder 9 3 goes down"));
    assert_null(ts_board_parse("snakes", "0 0\n0 0\n", 8, error, sizeof error));
    assert_non_null(strstr(error, "more than one board"));
    assert_null(ts_board_parse("chess", "0 0\n", 4, error, sizeof error));
    assert_string_equal(error, "no such puzzle");
    assert_null(ts_board_parse("snakes", "", 0, error, 4));
    assert_string_equal(error, "lin");
    assert_null(ts_board_parse(NULL, NULL, 0, NULL, 0));
}

TEST(a_batch_marks_only_its_bad_members) {
    const ts_board *marbles = board_of("marbles", TWO_TILTS);
    const ts_board *snakes = board_of("snakes", "0 0");
    const ts_board *boards[] = {marbles, NULL, snakes};
    ts_result results[3];
    ts_workspace *workspace = ts_workspace_new(NULL, NULL, 0);
    assert_int_equal(ts_solve_batch(workspace, boards, 3, TS_NO_LIMIT, results), 1);
    assert_result(results[0], TS_SOLVED, 2);
    assert_result(results[1], TS_ERROR, -1);
    assert_result(results[2], TS_SOLVED, 17);
    assert_int_equal(ts_solve_batch(workspace, boards, 3, -5, results), 3);
    assert_int_equal(ts_solve_batch(workspace, NULL, 3, 5, results), 3);
    assert_int_equal(ts_solve_batch(NULL, boards, 3, 5, results), 3);
    assert_int_equal(ts_solve_batch(workspace, boards, 3, 5, NULL), 3);
    assert_int_equal(ts_solve_batch(workspace, NULL, 0, 5, results), 0);
    ts_workspace_free(workspace);
}

TEST(each_feature_that_a_kernel_needs_is_checked) {
    char features[] = AVX2_FEATURES "," AVX512_FEATURES; // what the compiler may use
    const ts_board *board = board_of("marbles", TWO_TILTS);
    char error[128];
    unsetenv("TWINSOLVE_CPU_DISABLE");
    const unsigned present = cpu_features();
    setenv("TWINSOLVE_CPU_DISABLE", "avx,popcnt,,avx512,avx512vbmi2", 1);
    assert_int_equal(cpu_features(),
                     present & ~(unsigned)(CPU_POPCNT | CPU_AVX512F | CPU_AVX512VBMI2));
    char *rest = features;
    for (int i = 0; rest; i++) {
        assert_true(CPU_FOR_AVX512 >> i & 1);
        setenv("TWINSOLVE_CPU_DISABLE", strsep(&rest, ","), 1);
        assert_int_equal(cpu_features(), present & ~(1U << i));
        assert_null(ts_workspace_new(i < 4 ? "avx2" : "avx512", error, sizeof error));
        assert_non_null(strstr(error, "which this CPU lacks"));
        for (int p = 0; p < PUZZLE_COUNT; p++)
            assert_int_equal(
                kernel_fastest(library_solvers[p].kernels, cpu_features())->needs & 1U << i, 0);
        ts_workspace *workspace = ts_workspace_new("fast", NULL, 0);
        assert_result(ts_solve(workspace, board, 10, NULL), TS_SOLVED, 2);
        ts_workspace_free(workspace);
    }
    unsetenv("TWINSOLVE_CPU_DISABLE");
    setenv("TWINSOLVE_KERNEL", "abacus", 1);
    assert_null(ts_workspace_new(NULL, error, sizeof error));
    assert_string_equal(error, "TWINSOLVE_KERNEL: no kernel is named \"abacus\"");
    unsetenv("TWINSOLVE_KERNEL");
}

enum { SHARED_BOARDS = 2000, THREADS = 4 };
static ts_board *shared_boards[SHARED_BOARDS];

static void *solve_shared_boards(void *answers) {
    ts_workspace *workspace = ts_workspace_new(NULL, NULL, 0);
    for (int pass = 0; pass < 20 / THINNING; pass++)
        for (int i = 0; i < SHARED_BOARDS; i++)
            ((int *)answers)[i] = ts_solve(workspace, shared_boards[i], TS_NO_LIMIT, NULL).moves;
    ts_workspace_free(workspace);
    return NULL;
}

TEST(threads_share_boards) {
    static int answers[THREADS][SHARED_BOARDS];
    struct random random = random_seeded(1);
    for (int i = 0; i < SHARED_BOARDS; i++) {
        shared_boards[i] = kept_board(puzzles[i % PUZZLE_COUNT]);
        make_any_board(puzzles[i % PUZZLE_COUNT], &random, shared_boards[i]);
    }
    pthread_t threads[THREADS];
    for (int t = 0; t < THREADS; t++)
        assert_int_equal(pthread_create(&threads[t], NULL, solve_shared_boards, answers[t]), 0);
    for (int t = 0; t < THREADS; t++) {
        pthread_join(threads[t], NULL);
        for (int i = 0; i < SHARED_BOARDS; i++)
            assert_int_equal(answers[t][i], fewest_moves(shared_boards[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_four_results_are_distinct),
        cmocka_unit_test(parsing_gives_a_line_and_a_cause),
        cmocka_unit_test(a_batch_marks_only_its_bad_members),
        cmocka_unit_test(each_feature_that_a_kernel_needs_is_checked),
        cmocka_unit_test(threads_share_boards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
