// The tilt, exhaustively: every pattern of walls, marbles and hole in a line, in each row and each
// column, through the whole check. Mirror images are patterns too, so that is every direction.
//
// A kernel shows only answers and plays, so the line beside holds what makes a stop show in them:
//
//     # . R . B . # . #      the line
//     # O # # # . # # #      the hole at each place, for red's stop; a pocket at blue's stop
#include "tests/unit/testing.h"

#include "fuzz/boards/play.h"
#include "fuzz/puzzles/marbles/marbles.h"

enum { PLACES = MARBLES_INNER };

struct run {
    struct checker *native, *with_emulated;
    struct marbles_board boards[CHECK_BATCH_MAX];
    size_t waiting, made, won, batches;
};

static void flush(struct run *run) {
    struct checker *checker = run->batches++ % 200 == 0 ? run->with_emulated : run->native;
    const ts_board *boards[CHECK_BATCH_MAX];
    int answers[CHECK_BATCH_MAX];
    for (size_t i = 0; i < run->waiting; i++) {
        boards[i] = (const ts_board *)&run->boards[i];
        answers[i] = assert_agreement(checker, boards[i]);
        run->won += answers[i] != NO_WIN;
    }
    struct verdict verdict;
    assert_int_equal(check_batch(checker, boards, answers, run->waiting, &verdict), run->waiting);
    run->waiting = 0;
}

static void try_plan(struct run *run, struct marbles_plan plan) {
    for (int axis = 0; axis < 2; axis++, plan = plan_transposed(plan)) {
        assert_true(marbles_build((ts_board *)&run->boards[run->waiting], &plan));
        run->waiting += run->made++ / 2 % (THINNING == 1 ? 1 : 2 * THINNING + 3) == 0;
        if (run->waiting == CHECK_BATCH_MAX)
            flush(run);
    }
}

static int blue_stop(struct marbles_plan plan, char direction) {
    LOCAL_BOARD(board, &marbles_rules);
    assert_true(marbles_build(board, &plan));
    int positions[2];
    follow_play(board, (const char[]){direction, '\0'}, positions);
    return marbles_position_at(positions[1]).blue.col;
}

static void try_line(struct run *run, int row, unsigned walls, int red, int blue) {
    int beside = row % 2 ? row + 1 : row - 1;
    struct marbles_plan plan = {
        .rows = MARBLES_MAX_SIDE,
        .cols = MARBLES_MAX_SIDE,
        .walls = ~((uint64_t)(~walls & 0xff) << PLACES * (row - 1)),
        .red = cell_at(row, red),
        .blue = cell_at(row, blue),
    };
    for (int place = 1; place <= PLACES; place++) {
        plan.hole = cell_at(row, place);
        if (place != red && place != blue && !(walls >> (place - 1) & 1))
            try_plan(run, plan);
        plan.hole = cell_at(beside, place);
        try_plan(run, plan);
        for (const char *direction = "LR"; *direction; direction++) {
            struct marbles_plan with_pocket = plan;
            with_pocket.walls &= ~wall_bit(cell_at(beside, blue_stop(plan, *direction)));
            try_plan(run, with_pocket);
        }
    }
}

TEST(every_line_tilts_as_in_ref) {
    static struct run run;
    run.native = checker_for(puzzle_named("marbles"), BRIEF_SWEEP_BUDGET);
    run.with_emulated = checker_with_emulated(puzzle_named("marbles"), BRIEF_SWEEP_BUDGET);
    for (int row = 1; row <= PLACES; row++)
        for (int red = 1; red <= PLACES; red++)
            for (int blue = 1; blue <= PLACES; blue++)
                for (unsigned walls = 0; walls < 256; walls++)
                    if (red != blue && !(walls >> (red - 1) & 1) && !(walls >> (blue - 1) & 1))
                        try_line(&run, row, walls, red, blue);
    flush(&run);
    checker_free(run.native);
    checker_free(run.with_emulated);
    // 16 lines and 56 placings; 6 holes in the line with 32 patterns, or 3 x 8 beside it with 64.
    assert_int_equal(run.made, 16 * 56 * (6 * 32 + 3 * 8 * 64));
    assert_true(run.won > run.made / THINNING / 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_line_tilts_as_in_ref)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
