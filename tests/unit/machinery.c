// Properties of each puzzle's parts.
#include "tests/unit/testing.h"

#include "fuzz/boards/input.h"
#include "fuzz/boards/shrink.h"
#include "puzzles/snakes/board.h"

// Its text parses back to the same board, for the library and as an engine's input.
static void assert_round_trips(struct input *input, const ts_board *board) {
    const struct rules *rules = rules_of(board);
    char text[rules->text_size];
    size_t length = rules->print(board, text);
    assert_true(length < rules->text_size);
    ts_board *again = ts_board_parse(rules->name, text, length, NULL, 0);
    assert_non_null(again);
    assert_true(board_hash(again) == board_hash(board));
    input_start(input, (const uint8_t *)text, length);
    assert_true(input_next(input, again) && board_hash(again) == board_hash(board));
    assert_true(!input_next(input, again));
    ts_board_free(again);
}

// For whoever adds a puzzle: a failure here names what is missing.
TEST(each_puzzle_has_its_mandatory_parts) {
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        const struct rules *rules = puzzle->rules;
        assert_true(rules->board_size && rules->text_size && rules->longest_play);
        assert_true(rules->parse && rules->print && rules->is_legal);
        assert_true(puzzle->ref->start && puzzle->ref->move && puzzle->ref->solve);
        assert_true(puzzle->library->kernels[0] && !puzzle->library->kernels[0]->needs);
        assert_true(puzzle->move_name && puzzle->problems && puzzle->picture && puzzle->external);
        assert_true(puzzle->decode && puzzle->uniform && puzzle->make_extreme && puzzle->edit);
        assert_true(puzzle->features && puzzle->families && puzzle->simpler && puzzle->measure);
        assert_true(puzzle->textbook && puzzle->workloads && puzzle->planted_bugs);
        assert_true(!puzzle->planted_bugs->name || puzzle->solve_with_mistake);
    }
}

TEST(any_bytes_are_a_board_and_any_board_is_an_input) {
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        struct random random = random_seeded(1);
        struct input input = input_open(puzzle);
        input.archive = must_allocate(1, archive_size(puzzle->rules));
        LOCAL_BOARD(board, puzzle->rules);
        char text[puzzle->rules->text_size];
        for (int i = 0; i < 10000 / THINNING; i++) {
            uint8_t bytes[200];
            size_t size = (size_t)i % sizeof bytes;
            for (size_t at = 0; at < size; at++)
                bytes[at] = (uint8_t)random_bits(&random);
            input_start(&input, bytes, size);
            assert_true(input_next(&input, board));
            assert_round_trips(&input, board);

            make_any_board(puzzle, &random, board);
            assert_round_trips(&input, board);
            size_t length = puzzle->rules->print(board, text);
            length = mutate_input(&input, &random, (const uint8_t *)text, length, text);
            ts_board *mutated = ts_board_parse(puzzle->name, text, length, NULL, 0);
            assert_non_null(mutated);
            ts_board_free(mutated);
        }
        free(input.archive);
        input_close(&input);
    }
}

TEST(a_marbles_board_has_eight_distinct_equivalents) {
    const struct puzzle *puzzle = puzzle_named("marbles");
    ts_board *boards[9] = {board_of("marbles", "4 5\n#####\n#RB.#\n#.#O#\n#####\n")};
    for (int i = 1; i < 9; i++) {
        boards[i] = kept_board(puzzle);
        assert_int_equal(puzzle->equivalent(boards[0], i - 1, boards[i]), CANDIDATE_MADE);
        for (int j = 0; j < i; j++)
            assert_true(board_hash(boards[i]) != board_hash(boards[j]));
    }
}

// A board "fails" if its answer is in the range that the context points to.
static int first_in_range(void *range, const ts_board *const *candidates, int count) {
    for (int i = 0; i < count; i++) {
        int answer = fewest_moves(candidates[i]);
        if (answer >= ((int *)range)[0] && answer <= ((int *)range)[1])
            return i;
    }
    return SHRINK_NONE_FAILS;
}

static void assert_nothing_can_go(const ts_board *board, int range[2]) {
    const struct puzzle *puzzle = puzzle_of(board);
    assert_true(puzzle->rules->is_legal(board));
    assert_int_equal(first_in_range(range, &board, 1), 0);
    LOCAL_BOARD(simpler, puzzle->rules);
    enum candidate made;
    for (int i = 0; (made = puzzle->simpler(board, i, simpler)) != CANDIDATES_END; i++)
        assert_true(made != CANDIDATE_MADE || !puzzle->rules->is_legal(simpler) ||
                    first_in_range(range, (const ts_board *[]){simpler}, 1) != 0);
}

TEST(nothing_more_can_go_from_a_shrunk_board) {
    int five[] = {5, 5};
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        struct random random = random_seeded(2);
        LOCAL_BOARD(board, puzzle->rules);
        for (int shrunk = 0, tries = 0; shrunk < 100 / THINNING && tries < 100000; tries++) {
            puzzle->uniform(&random, board);
            if (fewest_moves(board) != 5)
                continue;
            assert_true(shrink(&(struct shrinker){first_in_range, five, 1 + shrunk++ % 8}, board));
            assert_nothing_can_go(board, five);
        }
    }
}

TEST(a_long_play_gives_way_to_a_short_one_with_the_same_failure) {
    const struct puzzle *puzzle = puzzle_named("marbles");
    int from_five[] = {5, NO_LIMIT};
    struct random random = random_seeded(3);
    LOCAL_BOARD(board, puzzle->rules);
    do
        puzzle->make_extreme(&random, board);
    while (fewest_moves(board) < 20);
    shorten_play(&(struct shrinker){first_in_range, from_five, 8}, board);
    assert_int_equal(fewest_moves(board), 5);
    assert_nothing_can_go(board, from_five);
}

static int by_value(const void *one, const void *other) {
    uint64_t a = *(const uint64_t *)one;
    uint64_t b = *(const uint64_t *)other;
    return (a > b) - (a < b);
}

// The jump table does not show the order of the jumps, which a sweep does not vary.
static uint64_t identity(const ts_board *board) {
    return rules_of(board) == &snakes_rules ? hash_bytes(as_snakes(board)->lands, SNAKES_TABLE)
                                            : board_hash(board);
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
            LOCAL_BOARD(board, puzzle->rules);
            puzzle->numbering->board_at(sweeps[s].size, i % 2 ? count - 1 - i / 2 : i / 2, board);
            seen[i] = identity(board);
            if (puzzle->rules == &snakes_rules)
                assert_true(as_snakes(board)->ladders == sweeps[s].size[0] &&
                            as_snakes(board)->snakes == sweeps[s].size[1]);
        }
        qsort(seen, taken, sizeof *seen, by_value);
        for (size_t i = 1; i < taken; i++)
            assert_true(seen[i - 1] != seen[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_puzzle_has_its_mandatory_parts),
        cmocka_unit_test(any_bytes_are_a_board_and_any_board_is_an_input),
        cmocka_unit_test(a_marbles_board_has_eight_distinct_equivalents),
        cmocka_unit_test(nothing_more_can_go_from_a_shrunk_board),
        cmocka_unit_test(a_long_play_gives_way_to_a_short_one_with_the_same_failure),
        cmocka_unit_test(a_sweep_numbers_each_board_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
