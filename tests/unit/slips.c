// The check notices a limit that is off by one, on the path for a count alone or for a play alone.
// The linker sends the check's calls of ts_solve() here.
#include "tests/unit/testing.h"

static struct {
    bool with_play;
    int by;
} slip;

ts_result real_solve(ts_workspace *workspace, const ts_board *board, int limit,
                     const char **play) __asm__("__real_ts_solve");
ts_result slipping_solve(ts_workspace *workspace, const ts_board *board, int limit,
                         const char **play) __asm__("__wrap_ts_solve");

ts_result slipping_solve(ts_workspace *workspace, const ts_board *board, int limit,
                         const char **play) {
    bool slips = limit > 0 && slip.with_play == (play != NULL);
    return real_solve(workspace, board, limit + (slips ? slip.by : 0), play);
}

TEST(a_limit_that_slips_is_caught) {
    ts_board board = board_of("snakes", "1 1\n2 90\n50 3\n"); // three rolls
    struct checker checker = checker_for(puzzle_named("snakes"));
    for (int with_play = 0; with_play < 2; with_play++)
        for (int by = -1; by <= 1; by++) {
            slip.with_play = with_play;
            slip.by = by;
            struct verdict verdict;
            int answer;
            check(&checker, &board, 1, &answer, &verdict);
            assert_int_equal(answer, 3);
            assert_int_equal(verdict.failure, by < 0 ? TOO_MANY : by > 0 ? TOO_FEW : NO_FAILURE);
        }
    checker_close(&checker);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_limit_that_slips_is_caught)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
