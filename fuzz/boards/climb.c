#include "fuzz/boards/climb.h"

enum { PATIENCE = 1500, EDITS_OF_A_START = 12, WORK_OF_A_STEP = 100 };

static bool takes_drop(struct random *random, int odds, int64_t drop) {
    while (drop > 0 && random_one_in(random, odds))
        drop--;
    return drop <= 0;
}

// The best odds differ from puzzle to puzzle.
void climb_start(struct climb *climb, struct random *random, int score) {
    *climb = (struct climb){4 << random_below(random, 4), score, score, 0, 0, climb->steps};
}

// A board that took long to get so far takes as long to get further.
static bool is_stuck(const struct climb *climb) {
    return climb->stale > PATIENCE + climb->rise / 2;
}

void climb_step(const struct climb *climb, struct random *random, ts_board *board) {
    for (int edits = is_stuck(climb) ? EDITS_OF_A_START : 1; edits > 0; edits--)
        edit_repeatedly(random, board, false, 3);
}

// A board that has lost room seldom gets it back, so that counts as two steps down.
bool climb_takes(struct climb *climb, struct random *random, int score, bool is_smaller) {
    climb->steps++;
    if (is_stuck(climb)) {
        climb_start(climb, random, score);
        return true;
    }
    climb->rise += score > climb->best ? climb->stale : 0;
    climb->stale = score > climb->best ? 0 : climb->stale + 1;
    climb->best = larger(climb->best, score);
    bool takes = takes_drop(random, climb->odds, (int64_t)climb->score - score + 2 * is_smaller);
    climb->score = takes ? score : climb->score;
    return takes;
}

int distance_from_range(const struct walk *walk, int answer) {
    if (answer < walk->least)
        return walk->least - answer;
    return answer > walk->most ? answer - walk->most : 0;
}

static int answer_on(const struct walk *walk, const ts_board *board) {
    return puzzle_of(board)->survey ? survey_of(board, NO_BUDGET).answer
                                    : walk->answer_of(walk->solver, board);
}

// The edit's answer, or OVER_BUDGET if it cannot be used. Takes its work off the steps.
static int try_edit(const struct walk *walk, const ts_board *board, ts_board *edited, int budget,
                    long *steps, int work_of_a_step) {
    board_copy(edited, board);
    edit_repeatedly(walk->random, edited, walk->keep_shape, 4);
    struct survey survey = survey_of(edited, budget);
    *steps -= 1 + survey.work / work_of_a_step;
    return survey.answer != OVER_BUDGET && rules_of(board)->is_legal(edited)
               ? answer_on(walk, edited)
               : OVER_BUDGET;
}

int climb_to_answer(const struct walk *walk, ts_board *board, long steps) {
    LOCAL_BOARD(edited, rules_of(board));
    int odds = 4 << 2 * random_below(walk->random, 6);
    int budget = budget_near(board);
    int nearest = answer_on(walk, board);
    for (int away = distance_from_range(walk, nearest); away > 0 && steps > 0;) {
        int answer = try_edit(walk, board, edited, budget, &steps, WORK_OF_A_STEP);
        int next = distance_from_range(walk, answer);
        if (answer == OVER_BUDGET || !takes_drop(walk->random, odds, (int64_t)next - away))
            continue;
        board_copy(board, edited);
        away = next;
        nearest = away < distance_from_range(walk, nearest) ? answer : nearest;
    }
    return nearest;
}

void walk_at_random(const struct walk *walk, ts_board *board, int steps) {
    LOCAL_BOARD(edited, rules_of(board));
    int budget = budget_near(board);
    for (long left = steps; left > 0;) {
        int answer = try_edit(walk, board, edited, budget, &left, 100 * WORK_OF_A_STEP);
        if (answer != OVER_BUDGET && distance_from_range(walk, answer) == 0)
            board_copy(board, edited);
    }
}
