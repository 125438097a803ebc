// Properties of the solvers on seeded boards.
#include "tests/unit/testing.h"

#include "fuzz/generate.h"

TEST(every_kernel_agrees_with_ref) {
    EACH_PUZZLE(puzzle) {
        struct checker checker = checker_for(puzzle);
        for (int k = 0; k < checker.kernel_count; k++)
            printf("%s %s: %s\n", puzzle->name, checker.kernels[k].name,
                   checker.kernels[k].lacks ? "SKIPPED, this CPU cannot run it" : "checked");
        struct random random = random_seeded(1);
        for (int i = 0, answer; i < 20000 / THINNING; i++) {
            ts_board board = any_board(puzzle, &random);
            assert_agreement(&checker, &board, 1, &answer);
        }
        struct generator generator;
        generator_start(&generator, puzzle, UNLIMITED, 1);
        for (int i = 0, answer; i < 200 / THINNING; i++) {
            ts_board board;
            generate_aimed(&generator, &board);
            assert_true(puzzle->rules->is_legal(&board));
            assert_agreement(&checker, &board, 1, &answer);
        }
        checker_close(&checker);
    }
}

TEST(the_literal_search_agrees_at_small_limits) {
    EACH_PUZZLE(puzzle) {
        struct random random = random_seeded(2);
        for (int i = 0; i < 2000 / THINNING; i++) {
            ts_board board = any_board(puzzle, &random);
            char play[PLAY_MAX + 1];
            int limit = i % 7;
            int expected = within(ref_answer(puzzle, &board), limit);
            assert_int_equal(puzzle->ref->solve(&board, limit, REF_LITERAL, play), expected);
            assert_int_equal(puzzle->ref->solve(&board, limit, REF_SKIP_REPEATS, play), expected);
        }
    }
}

// So the baseline is right, and a planted bug is wrong only by its mistake.
TEST(the_other_searches_agree_with_ref) {
    EACH_PUZZLE(puzzle) {
        struct random random = random_seeded(3);
        for (int i = 0; i < 10000 / THINNING; i++) {
            ts_board board = any_board(puzzle, &random);
            char play[PLAY_MAX + 1];
            struct survey survey;
            puzzle->survey(&board, &survey);
            int answer = ref_answer(puzzle, &board);
            assert_int_equal(puzzle->textbook(&board), answer);
            assert_int_equal(survey.answer, answer);
            assert_int_equal(puzzle->solve_with_mistake(&board, UNLIMITED, 0, play), answer);
        }
    }
}

TEST(the_reference_refuses_what_is_no_move) {
    struct trail trail;
    ts_board snakes = board_of("snakes", "1 0\n2 97\n");
    const char *const bad_rolls[] = {"10", "17", "14"};
    for (int i = 0; i < 3; i++) {
        follow_play(puzzle_named("snakes"), &snakes, bad_rolls[i], &trail);
        assert_int_equal(trail.outcome, NOT_A_MOVE);
        assert_int_equal(trail.length, 1);
    }
    ts_board marbles = board_of("marbles", "3 5\n#####\n#ORB#\n#####\n");
    follow_play(puzzle_named("marbles"), &marbles, "RX", &trail);
    assert_int_equal(trail.outcome, NOT_A_MOVE);
    follow_play(puzzle_named("marbles"), &marbles, "L", &trail);
    assert_int_equal(trail.outcome, LOST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_agrees_with_ref),
        cmocka_unit_test(the_literal_search_agrees_at_small_limits),
        cmocka_unit_test(the_other_searches_agree_with_ref),
        cmocka_unit_test(the_reference_refuses_what_is_no_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
