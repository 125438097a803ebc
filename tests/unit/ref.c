// The reference search itself, on a puzzle small enough to need no board: count from 0 up to 8.
#include "tests/unit/testing.h"

#include "ref/dfs.h"

static enum outcome at_start;

static inline const char *all_moves(void) {
    return "+";
}

static inline int position_count(const ts_board *board) {
    (void)board;
    return 9;
}

static inline enum outcome start(const ts_board *board, int *position) {
    (void)board;
    *position = 0;
    return at_start;
}

static inline enum outcome make_move(const ts_board *board, int *position, char move) {
    (void)board;
    (void)move;
    return ++*position == 8 ? WON : PLAYING;
}

TEST(a_game_may_be_over_before_any_move) {
    const int answers[] = {[PLAYING] = 8, [WON] = 0, [LOST] = NO_WIN};
    char play[9];
    for (at_start = PLAYING; at_start <= LOST; at_start++) {
        assert_int_equal(solve(NULL, NO_LIMIT, REF_SKIP_REPEATS, play), answers[at_start]);
        assert_int_equal(solve(NULL, 8, REF_LITERAL, play), answers[at_start]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_game_may_be_over_before_any_move)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
