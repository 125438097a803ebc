#include "fuzz/boards/budget.h"

struct survey survey_of(const ts_board *board, int budget) {
    const struct puzzle *puzzle = puzzle_of(board);
    return puzzle->survey ? puzzle->survey(board, budget) : (struct survey){};
}

int work_of(const ts_board *board) {
    return survey_of(board, NO_BUDGET).work;
}

bool is_within_budget(const ts_board *board, int budget) {
    return survey_of(board, budget).answer != OVER_BUDGET;
}

bool is_usable(const ts_board *board, int budget) {
    return is_within_budget(board, budget) && rules_of(board)->is_legal(board);
}

int budget_near(const ts_board *board) {
    return larger(USUAL_BUDGET, 4 * survey_of(board, NO_BUDGET).positions);
}

// A large board may have a few positions for each of its cells.
int budget_for_size(const ts_board *board) {
    enum { WORK_OF_ANY_BOARD = 8000000, WORK_OF_A_BYTE = 64 };
    int64_t work = WORK_OF_ANY_BOARD + WORK_OF_A_BYTE * (int64_t)text_length(board);
    int64_t budget = work / larger(puzzle_of(board)->move_count, 1);
    return budget < NO_BUDGET ? (int)budget : NO_BUDGET - 1;
}

int64_t make_usable(void (*make)(struct random *random, ts_board *board), struct random *random,
                    int budget, ts_board *board) {
    enum { TRIES = 32 };
    int64_t work = 0;
    for (int tries = 0; tries < TRIES; tries++) {
        make(random, board);
        struct survey survey = survey_of(board, budget);
        work += survey.work;
        if (survey.answer != OVER_BUDGET && rules_of(board)->is_legal(board))
            return work;
    }
    puzzle_of(board)->decode(NULL, 0, board);
    return work + work_of(board);
}

int64_t make_cheap_board(struct random *random, ts_board *board) {
    const struct puzzle *puzzle = puzzle_of(board);
    return make_usable(puzzle->survey ? puzzle->small : puzzle->make_extreme, random, CHEAP_BUDGET,
                       board);
}
