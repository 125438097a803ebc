// Properties of the solvers on seeded boards.
#include "tests/unit/testing.h"

#include "fuzz/generate.h"
#include "fuzz/marbles/marbles.h"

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

// Four segments in each row fill the last row and column of every table that is kept by segment.
TEST(boards_with_the_most_segments_agree) {
    static const uint8_t walls[] = {0x2a, 0x4a, 0x52, 0x54, 0x55, 0x56, 0x5a, 0x6a, 0xaa};
    struct checker checker = checker_for(puzzle_named("marbles"));
    struct random random = random_seeded(1);
    int long_wins = 0;
    for (int i = 0; i < 20000 / THINNING; i++) {
        struct marbles_plan plan = {.rows = MARBLES_MAX_SIDE, .cols = MARBLES_MAX_SIDE};
        for (int row = 0; row < MARBLES_INNER; row++)
            plan.walls = plan.walls << MARBLES_INNER | walls[random_below(&random, sizeof walls)];
        ts_board board;
        do {
            plan.red = cell_of_index((unsigned)random_below(&random, 64));
            plan.blue = cell_of_index((unsigned)random_below(&random, 64));
            plan.hole = cell_of_index((unsigned)random_below(&random, 64));
        } while ((plan.walls & (wall_bit(plan.red) | wall_bit(plan.blue) | wall_bit(plan.hole))) !=
                     wall_bit(plan.hole) ||
                 !marbles_build(&board, &plan));
        int answer;
        assert_agreement(&checker, &board, 1, &answer);
        long_wins += answer > 3;
    }
    checker_close(&checker);
    assert_true(long_wins > 0);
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
        cmocka_unit_test(boards_with_the_most_segments_agree),
        cmocka_unit_test(the_literal_search_agrees_at_small_limits),
        cmocka_unit_test(the_other_searches_agree_with_ref),
        cmocka_unit_test(the_reference_refuses_what_is_no_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
