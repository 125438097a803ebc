// Properties of the solvers on seeded boards.
#include "tests/unit/testing.h"

#include "fuzz/boards/generate.h"
#include "fuzz/boards/play.h"
#include "fuzz/puzzles/marbles/marbles.h"

TEST(every_kernel_agrees_with_ref) {
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        // The emulated kernels are slow, so they get one board in ten, which gets every question.
        struct checker *checkers[] = {checker_for(puzzle, CAMPAIGN_BUDGET),
                                      checker_with_emulated(puzzle, REPLAY_BUDGET)};
        struct random random = random_seeded(1);
        LOCAL_BOARD(board, puzzle->rules);
        for (int i = 0; i < 20000 / THINNING; i++) {
            make_any_board(puzzle, &random, board);
            assert_agreement(checkers[i % 10 == 0], board);
        }

        struct generator generator = generator_new(puzzle, 1);
        for (int i = 0; i < 200 / THINNING; i++) {
            const ts_board *guided = generate_guided(&generator, NO_LIMIT);
            assert_true(puzzle->rules->is_legal(guided));
            assert_agreement(checkers[1], guided);
        }
        generator_free(&generator);
        checker_free(checkers[0]);
        checker_free(checkers[1]);
    }
}

// Four segments in each row fill the last row and column of every table that is kept by segment.
TEST(boards_with_the_most_segments_agree) {
    static const uint8_t walls[] = {0x2a, 0x4a, 0x52, 0x54, 0x55, 0x56, 0x5a, 0x6a, 0xaa};
    const struct puzzle *puzzle = puzzle_named("marbles");
    struct checker *checkers[] = {checker_for(puzzle, CAMPAIGN_BUDGET),
                                  checker_with_emulated(puzzle, REPLAY_BUDGET)};
    LOCAL_BOARD(board, puzzle->rules);
    struct random random = random_seeded(1);
    int long_wins = 0;
    for (int i = 0; i < 20000 / THINNING; i++) {
        struct marbles_plan plan = {.rows = MARBLES_MAX_SIDE, .cols = MARBLES_MAX_SIDE};
        for (int row = 0; row < MARBLES_INNER; row++)
            plan.walls = plan.walls << MARBLES_INNER | walls[random_below(&random, sizeof walls)];
        do {
            plan.red = cell_of_index((unsigned)random_below(&random, 64));
            plan.blue = cell_of_index((unsigned)random_below(&random, 64));
            plan.hole = cell_of_index((unsigned)random_below(&random, 64));
        } while ((plan.walls & (wall_bit(plan.red) | wall_bit(plan.blue) | wall_bit(plan.hole))) !=
                     wall_bit(plan.hole) ||
                 !marbles_build(board, &plan));
        long_wins += assert_agreement(checkers[i % 20 == 0], board) > 3;
    }
    checker_free(checkers[0]);
    checker_free(checkers[1]);
    assert_true(long_wins > 0);
}

TEST(the_literal_search_agrees_at_small_limits) {
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        struct random random = random_seeded(2);
        LOCAL_BOARD(board, puzzle->rules);
        char play[play_size(puzzle->rules)];
        for (int i = 0; i < 2000 / THINNING; i++) {
            make_any_board(puzzle, &random, board);
            int limit = i % 7;
            int expected = within(fewest_moves(board), limit);
            assert_int_equal(puzzle->ref->solve(board, limit, REF_LITERAL, play), expected);
            assert_int_equal(puzzle->ref->solve(board, limit, REF_SKIP_REPEATS, play), expected);
        }
    }
}

// So the baseline is right, and a planted bug is wrong only by its mistake.
TEST(the_other_searches_agree_with_ref) {
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        struct random random = random_seeded(3);
        LOCAL_BOARD(board, puzzle->rules);
        char play[play_size(puzzle->rules)];
        for (int i = 0; i < 10000 / THINNING; i++) {
            make_any_board(puzzle, &random, board);
            struct features features;
            puzzle->features(board, &features);
            int answer = fewest_moves(board);
            assert_int_equal(features.answer, answer);
            assert_int_equal(puzzle->textbook(board), answer);
            if (puzzle->solve_with_mistake)
                assert_int_equal(puzzle->solve_with_mistake(board, NO_LIMIT, 0, play), answer);
        }
    }
}

TEST(the_reference_refuses_what_is_no_move) {
    const ts_board *snakes = board_of("snakes", "1 0\n2 97\n");
    const char *const bad_rolls[] = {"10", "17", "14"};
    for (int i = 0; i < 3; i++) {
        struct trail trail = follow_play(snakes, bad_rolls[i], NULL);
        assert_int_equal(trail.outcome, NOT_A_MOVE);
        assert_int_equal(trail.length, 1);
    }
    const ts_board *marbles = board_of("marbles", "3 5\n#####\n#ORB#\n#####\n");
    assert_int_equal(follow_play(marbles, "RX", NULL).outcome, NOT_A_MOVE);
    assert_int_equal(follow_play(marbles, "L", NULL).outcome, LOST);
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
