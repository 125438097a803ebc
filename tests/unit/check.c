// The check can fail in each way: every test here breaks one real solver, or `ref`, in one place.
#include "tests/unit/testing.h"

#include "fuzz/puzzles/marbles/marbles.h"

#include <sys/wait.h>

static const char TWO_TILTS[] = "5 5\n#####\n#R.B#\n#.###\n#.O.#\n#####\n";
static const char THREE_ROLLS[] = "1 1\n2 90\n50 3\n";

static struct kernel sound; // the kernel that a broken one calls

// The checker's first solver is `packed`, with these functions in place of its own.
static void assert_verdict(const struct puzzle *puzzle, const char *text, struct kernel broken,
                           const char *expected) {
    struct checker *checker = checker_for(puzzle, REPLAY_BUDGET);
    struct kernel *code = &checker->solvers[0].code;
    sound = *code;
    code->solve = broken.solve ? broken.solve : code->solve;
    code->solve_batch = broken.solve_batch;
    checker->solvers[0].limits[BATCH] = broken.solve_batch ? AT_ANY_LIMIT : NEVER;
    struct verdict verdict = check(checker, board_of(puzzle->name, text));
    char signature[SIGNATURE_SIZE];
    verdict_signature(&verdict, signature);
    assert_string_equal(signature, expected);
    checker_free(checker);
}

static struct {
    bool with_play;
    int by;
} slip;

static int solve_with_slip(void *scratch, const ts_board *board, int limit, char *play) {
    bool slips = limit > 0 && limit < NO_LIMIT - 1 && slip.with_play == (play != NULL);
    return sound.solve(scratch, board, limit + (slips ? slip.by : 0), play);
}

TEST(a_limit_that_slips_is_caught) {
    const char *const verdicts[] = {"packed-too-many", "agrees", "packed-too-few"};
    for (int with_play = 0; with_play < 2; with_play++)
        for (int by = -1; by <= 1; by++) {
            slip.with_play = with_play;
            slip.by = by;
            assert_verdict(puzzle_named("snakes"), THREE_ROLLS,
                           (struct kernel){.solve = solve_with_slip}, verdicts[by + 1]);
        }
}

// It is right at a limit equal to the answer, and only there.
static int end_play_at_limit(void *scratch, const ts_board *board, int limit, char *play) {
    char own[MARBLES_POSITIONS + 1];
    int moves = sound.solve(scratch, board, limit, own);
    if (play && moves != NO_WIN) {
        memcpy(play, own, (size_t)moves);
        play[limit > MARBLES_LIMIT ? moves : limit] = '\0';
    }
    return moves;
}

// What the call before it wrote would do.
static int write_play_only_with_no_limit(void *scratch, const ts_board *board, int limit,
                                         char *play) {
    return sound.solve(scratch, board, limit, limit == NO_LIMIT ? play : NULL);
}

TEST(a_play_is_checked_at_every_limit) {
    assert_verdict(puzzle_named("marbles"), TWO_TILTS, (struct kernel){.solve = end_play_at_limit},
                   "packed-bad-play");
    assert_verdict(puzzle_named("marbles"), TWO_TILTS,
                   (struct kernel){.solve = write_play_only_with_no_limit}, "packed-bad-play");
}

static void batch_without_limit(void *scratch, const ts_board *const *boards, size_t count,
                                int limit, int *moves) {
    (void)limit;
    for (size_t i = 0; i < count; i++)
        moves[i] = sound.solve(scratch, boards[i], NO_LIMIT, NULL);
}

static void batch_that_repeats_its_first(void *scratch, const ts_board *const *boards, size_t count,
                                         int limit, int *moves) {
    for (size_t i = 0; i < count; i++)
        moves[i] = sound.solve(scratch, boards[0], limit, NULL);
}

TEST(the_batch_path_is_checked) {
    const struct puzzle *puzzle = puzzle_named("marbles");
    assert_verdict(puzzle, TWO_TILTS, (struct kernel){.solve_batch = batch_without_limit},
                   "packed-batch-too-few");

    struct checker *checker = checker_for(puzzle, SWEEP_BUDGET);
    sound = checker->solvers[0].code;
    checker->solvers[0].code.solve_batch = batch_that_repeats_its_first;
    checker->solvers[0].limits[BATCH] = AT_ANY_LIMIT;
    const ts_board *boards[] = {board_of("marbles", TWO_TILTS),
                                board_of("marbles", "3 5\n#####\n#ROB#\n#####\n")};
    struct verdict verdict;
    assert_int_equal(check_batch(checker, boards, (const int[]){2, 1}, 2, &verdict), 1);
    assert_int_equal(verdict.failure, TOO_MANY);
    checker_free(checker);
}

TEST(a_status_must_fit_its_number) {
    struct question question = {.solver = &(struct solver){.may_give_up_past = NO_LIMIT},
                                .board = board_of("marbles", TWO_TILTS),
                                .answer = 2,
                                .limit = 1};
    struct verdict verdict = {0};
    assert_true(is_right(&question, (ts_result){TS_NOT_WITHIN_LIMIT, NO_WIN}, NULL, &verdict));
    assert_true(!is_right(&question, (ts_result){TS_IMPOSSIBLE, NO_WIN}, NULL, &verdict));
    assert_int_equal(verdict.failure, WRONG_STATUS);
}

static int only_limit;

static int lose_at_one_limit(void *scratch, const ts_board *board, int limit, char *play) {
    int moves = sound.solve(scratch, board, limit, play);
    return limit != only_limit ? moves : moves == NO_WIN ? 3 : NO_WIN;
}

TEST(each_limit_that_matters_is_asked) {
    const int limits[] = {0,   1,   2,     3,     4,     5,     127,        128,
                          255, 256, 32767, 32768, 65535, 65536, INT_MAX - 1};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        only_limit = limits[i];
        assert_verdict(puzzle_named("snakes"), THREE_ROLLS,
                       (struct kernel){.solve = lose_at_one_limit},
                       only_limit < 3 ? "packed-too-few" : "packed-too-many");
    }
}

static int write_to_the_board(void *scratch, const ts_board *board, int limit, char *play) {
    int moves = sound.solve(scratch, board, limit, play);
    ((struct marbles_board *)board)->grid[9][9] = '.';
    return moves;
}

TEST(the_board_must_stay_as_it_was) {
    assert_verdict(puzzle_named("marbles"), TWO_TILTS, (struct kernel){.solve = write_to_the_board},
                   "packed-changed-board");
}

struct stamps {
    int period, now, of_long_board;
};
static struct stamps stamps;

// The long board's marks are the only ones that no other search covers.
static int wrap_a_stamp(void *scratch, const ts_board *board, int limit, char *play) {
    int moves = sound.solve(scratch, board, limit, play);
    stamps.now = (stamps.now + 1) % stamps.period;
    if (moves < 17)
        return moves;
    bool meets_old_marks = stamps.of_long_board == stamps.now;
    stamps.of_long_board = stamps.now;
    return meets_old_marks ? NO_WIN : moves;
}

TEST(a_stamp_of_any_likely_period_is_waited_for) {
    const int periods[] = {2,    100,  250,   255,   256,   300,  1000,
                           1023, 4096, 32767, 32768, 65535, 65536};
    const ts_board *board = board_of("snakes", "1 1\n2 3\n50 49\n");
    for (size_t i = 0; i < sizeof periods / sizeof *periods; i += THINNING) {
        struct checker *checker =
            checker_new(puzzle_named("snakes"), "portable", REPLAY_BUDGET, NULL, NULL);
        sound = checker->solvers[0].code;
        checker->solvers[0].code.solve = wrap_a_stamp;
        stamps.period = periods[i];
        stamps.of_long_board = -1;
        struct verdict verdict = check_wrapping(checker, board, (struct wrap_reach){0});
        assert_int_equal(verdict.failure, TOO_MANY);
        assert_int_equal(verdict.period % periods[i], 0);
        checker_free(checker);
    }
}

// Of a campaign's boards, each gets an equivalent, and a share goes to `ref`.
TEST(a_campaign_asks_its_share_of_every_puzzle) {
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        struct checker *checker = checker_for(puzzle, CAMPAIGN_BUDGET);
        struct random random = random_seeded(1);
        LOCAL_BOARD(board, puzzle->rules);
        for (int i = 0; i < 320; i++) {
            puzzle->uniform(&random, board);
            int answer = assert_agreement(checker, board);
            struct question chosen[QUESTIONS_MAX];
            set_current_board(checker, board, answer);
            int count = choose_questions(checker, checker->solvers, chosen);
            assert_int_equal(chosen[count - 1].group, EQUIVALENTS);
        }
        struct asked_counts counts = checker->activity->asked[0];
        assert_int_equal(counts.boards, 320);
        assert_true(counts.settled_by_ref >= 3 && counts.settled_by_ref <= 25);
        checker_free(checker);
    }
}

static const struct ref *sound_ref;

static int solve_the_long_way(const ts_board *board, int limit, enum ref_style style, char *play) {
    int tilts = sound_ref->solve(board, limit, style, play + 1);
    play[0] = 'U';
    return tilts + 1;
}

static int solve_with_a_bad_play(const ts_board *board, int limit, enum ref_style style,
                                 char *play) {
    int tilts = sound_ref->solve(board, limit, style, play);
    play[0] = 'U';
    return tilts;
}

static int solve_with_no_literal_win(const ts_board *board, int limit, enum ref_style style,
                                     char *play) {
    return style == REF_LITERAL ? NO_WIN : sound_ref->solve(board, limit, style, play);
}

static enum candidate false_equivalent(const ts_board *board, int index, ts_board *equivalent) {
    struct marbles_plan plan = marbles_plan_of(board);
    plan.red = cell_at(3, 1);
    return index == 0 && marbles_build(equivalent, &plan) ? CANDIDATE_MADE : CANDIDATES_END;
}

TEST(a_mistake_in_ref_or_in_the_rules_is_caught) {
    struct puzzle puzzle = *puzzle_named("marbles");
    sound_ref = puzzle.ref;
    struct ref ref = *sound_ref;
    puzzle.ref = &ref;
    ref.solve = solve_the_long_way;
    assert_verdict(&puzzle, TWO_TILTS, (struct kernel){0}, "textbook-too-few");
    ref.solve = solve_with_a_bad_play;
    assert_verdict(&puzzle, TWO_TILTS, (struct kernel){0}, "ref-bad-play");
    ref.solve = solve_with_no_literal_win;
    assert_verdict(&puzzle, TWO_TILTS, (struct kernel){0}, "literal-too-many");
    puzzle.ref = sound_ref;
    puzzle.equivalent = false_equivalent;
    assert_verdict(&puzzle, TWO_TILTS, (struct kernel){0}, "packed-equivalent-differs");
}

// The process ends, since no solver is to blame.
TEST(the_answer_that_comes_with_the_features_is_held_to_ref) {
    for (int answer = 2; answer <= 3; answer++) {
        pid_t child = fork();
        if (child == 0) {
            struct checker *checker = checker_for(puzzle_named("marbles"), REPLAY_BUDGET);
            checker->known_answer = &answer;
            _exit((int)check(checker, board_of("marbles", TWO_TILTS)).failure);
        }
        int status;
        waitpid(child, &status, 0);
        assert_int_equal(WEXITSTATUS(status), answer == 2 ? 0 : EXIT_CANNOT_RUN);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limit_that_slips_is_caught),
        cmocka_unit_test(a_play_is_checked_at_every_limit),
        cmocka_unit_test(the_batch_path_is_checked),
        cmocka_unit_test(each_limit_that_matters_is_asked),
        cmocka_unit_test(the_board_must_stay_as_it_was),
        cmocka_unit_test(a_stamp_of_any_likely_period_is_waited_for),
        cmocka_unit_test(a_campaign_asks_its_share_of_every_puzzle),
        cmocka_unit_test(a_status_must_fit_its_number),
        cmocka_unit_test(a_mistake_in_ref_or_in_the_rules_is_caught),
        cmocka_unit_test(the_answer_that_comes_with_the_features_is_held_to_ref),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
