// Properties of each descriptor's parts, and proof that the check can fail in each way.
#include "tests/unit/testing.h"

#include "api/solvers.h"
#include "fuzz/mutate.h"
#include "fuzz/shrink.h"

static void assert_same_text(const ts_board *one, const ts_board *other) {
    char texts[2][BOARD_TEXT_MAX];
    one->rules->print(one, texts[0]);
    other->rules->print(other, texts[1]);
    assert_string_equal(texts[0], texts[1]);
}

static void assert_round_trips(const struct puzzle *puzzle, const ts_board *board) {
    char text[BOARD_TEXT_MAX];
    puzzle->rules->print(board, text);
    ts_board again = board_of(puzzle->name, text);
    assert_same_text(board, &again);
    uint8_t bytes[BOARD_BYTES_MAX];
    puzzle->decode(bytes, puzzle->encode(board, bytes), &again);
    assert_same_text(board, &again);
}

// For whoever adds a puzzle: a failure here names the field that is missing.
TEST(each_descriptor_is_whole) {
    EACH_PUZZLE(puzzle) {
        assert_true(puzzle_index(puzzle) < PUZZLES_MAX);
        assert_non_null(solvers_named(puzzle->name));
        assert_true(puzzle->rules == solvers_named(puzzle->name)->rules);
        assert_true(puzzle->move_name && puzzle->ref && puzzle->picture);
        assert_true(puzzle->problems && puzzle->problems->name);
        assert_true(puzzle->decode && puzzle->encode);
        assert_true(puzzle->uniform && puzzle->sketch && puzzle->edit && puzzle->cross);
        assert_true(puzzle->survey && puzzle->families && puzzle->families->name);
        assert_true(puzzle->measure_names && *puzzle->measure_names);
        assert_true(puzzle->twin && puzzle->simpler && puzzle->textbook);
        assert_true(puzzle->mutants && puzzle->solve_with_mistake);
        assert_true(puzzle->workloads && puzzle->numbering);
    }
}

TEST(any_bytes_are_a_board_and_any_board_has_bytes) {
    EACH_PUZZLE(puzzle) {
        struct random random = random_seeded(1);
        for (int i = 0; i < 20000 / THINNING; i++) {
            uint8_t bytes[200];
            size_t size = (size_t)i % sizeof bytes;
            for (size_t at = 0; at < size; at++)
                bytes[at] = (uint8_t)random_bits(&random);
            ts_board board;
            puzzle->decode(bytes, size, &board);
            assert_round_trips(puzzle, &board);
            board = any_board(puzzle, &random);
            assert_round_trips(puzzle, &board);
            uint8_t own[BOARD_BYTES_MAX];
            size_t own_size = puzzle->encode(&board, own);
            own_size =
                mutate_bytes(puzzle, &random, own, own_size, i % 2 ? bytes : NULL, size, own);
            puzzle->decode(own, own_size, &board);
            assert_round_trips(puzzle, &board);
        }
    }
}

TEST(a_marbles_board_has_eight_distinct_twins) {
    const struct puzzle *puzzle = puzzle_named("marbles");
    ts_board boards[9] = {board_of("marbles", "4 5\n#####\n#RB.#\n#.#O#\n#####\n")};
    for (int i = 1; i < 9; i++) {
        assert_int_equal(puzzle->twin(&boards[0], i - 1, &boards[i]), CANDIDATE_MADE);
        for (int j = 0; j < i; j++)
            assert_true(board_hash(puzzle, &boards[i]) != board_hash(puzzle, &boards[j]));
    }
}

static int first_with_five_moves(void *puzzle, const ts_board *candidates, int count) {
    for (int i = 0; i < count; i++)
        if (ref_answer(puzzle, &candidates[i]) == 5)
            return i;
    return SHRINK_NONE_FAILS;
}

TEST(nothing_more_can_go_from_a_shrunk_board) {
    EACH_PUZZLE(puzzle) {
        struct random random = random_seeded(2);
        for (int shrunk = 0; shrunk < 100 / THINNING;) {
            ts_board board;
            puzzle->uniform(&random, &board);
            if (ref_answer(puzzle, &board) != 5)
                continue;
            assert_true(
                shrink(puzzle, &board, 1 + shrunk++ % 8, first_with_five_moves, (void *)puzzle));
            assert_true(puzzle->rules->is_legal(&board));
            assert_int_equal(ref_answer(puzzle, &board), 5);
            ts_board simpler;
            enum candidate made;
            for (int i = 0; (made = puzzle->simpler(&board, i, &simpler)) != CANDIDATES_END; i++)
                assert_true(made != CANDIDATE_MADE || !puzzle->rules->is_legal(&simpler) ||
                            ref_answer(puzzle, &simpler) != 5);
        }
    }
}

static int by_value(const void *one, const void *other) {
    uint64_t a = *(const uint64_t *)one;
    uint64_t b = *(const uint64_t *)other;
    return (a > b) - (a < b);
}

// The jump table does not show the order of the jumps, which a sweep does not vary.
static uint64_t identity(const struct puzzle *puzzle, const ts_board *board) {
    return board->rules == &snakes_rules ? hash_bytes(board->snakes.lands, SNAKES_TABLE)
                                         : board_hash(puzzle, board);
}

TEST(a_sweep_numbers_each_board_once) {
    const struct {
        const char *puzzle;
        int size[2];
        uint64_t count;
    } sweeps[] = {
        {"marbles", {3, 5}, 6},           {"marbles", {5, 5}, 32256}, {"marbles", {4, 7}, 92160},
        {"marbles", {6, 6}, 27525120},    {"snakes", {0, 1}, 4753},   {"snakes", {1, 1}, 21673680},
        {"snakes", {2, 0}, 21673680 / 2},
    };
    enum { MOST = 200000 / THINNING };
    static uint64_t seen[MOST];
    for (size_t s = 0; s < sizeof sweeps / sizeof *sweeps; s++) {
        const struct puzzle *puzzle = puzzle_named(sweeps[s].puzzle);
        uint64_t count = 0;
        assert_null(puzzle->numbering->count(sweeps[s].size, &count));
        assert_int_equal(count, sweeps[s].count);
        size_t taken = count < MOST ? count : MOST;
        for (size_t i = 0; i < taken; i++) {
            ts_board board;
            puzzle->numbering->board_at(sweeps[s].size, i % 2 ? count - 1 - i / 2 : i / 2, &board);
            seen[i] = identity(puzzle, &board);
            if (board.rules == &snakes_rules)
                assert_true(board.snakes.ladders == sweeps[s].size[0] &&
                            board.snakes.snakes == sweeps[s].size[1]);
        }
        qsort(seen, taken, sizeof *seen, by_value);
        for (size_t i = 1; i < taken; i++)
            assert_true(seen[i - 1] != seen[i]);
    }
}

// Ways to break a descriptor, each of which the check must notice.

static int solve_the_long_way(const ts_board *board, int limit, enum ref_style style, char *play) {
    int tilts = marbles_ref.solve(board, limit, style, play + 1);
    play[0] = 'U';
    return tilts + 1;
}

static int solve_with_a_bad_play(const ts_board *board, int limit, enum ref_style style,
                                 char *play) {
    int tilts = marbles_ref.solve(board, limit, style, play);
    play[0] = 'U';
    return tilts;
}

static enum candidate false_twin(const ts_board *board, int index, ts_board *twin) {
    *twin = *board;
    twin->marbles.red = cell_at(3, 1);
    return index == 0 ? CANDIDATE_MADE : CANDIDATES_END;
}

static void assert_verdict(const struct puzzle *puzzle, const char *expected) {
    ts_board board = board_of("marbles", "5 5\n#####\n#R.B#\n#.###\n#.O.#\n#####\n");
    struct checker checker = checker_for(puzzle);
    struct verdict verdict;
    int answer;
    check(&checker, &board, 1, &answer, &verdict);
    char signature[SIGNATURE_MAX];
    verdict_signature(&verdict, signature);
    assert_string_equal(signature, expected);
    checker_close(&checker);
}

TEST(the_check_can_fail) {
    struct puzzle puzzle = *puzzle_named("marbles");
    struct ref ref = marbles_ref;
    puzzle.ref = &ref;
    ref.solve = solve_the_long_way;
    assert_verdict(&puzzle, "packed-too-few");
    ref.solve = solve_with_a_bad_play;
    assert_verdict(&puzzle, "ref-bad-play");
    ref = marbles_ref;
    puzzle.twin = false_twin;
    assert_verdict(&puzzle, "fast-twin-differs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_descriptor_is_whole),
        cmocka_unit_test(any_bytes_are_a_board_and_any_board_has_bytes),
        cmocka_unit_test(a_marbles_board_has_eight_distinct_twins),
        cmocka_unit_test(nothing_more_can_go_from_a_shrunk_board),
        cmocka_unit_test(a_sweep_numbers_each_board_once),
        cmocka_unit_test(the_check_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
