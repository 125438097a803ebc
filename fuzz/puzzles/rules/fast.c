#include "fuzz/puzzles/rules/fast.h"
#include "fuzz/puzzles/rules/calls.h"
#include "fuzz/puzzles/rules/guard.h"

enum { REMEMBERED = 1024 };

// No solver that is under test has its answer taken from here.
static struct {
    uint64_t board;
    struct survey survey;
} lately[REMEMBERED];

static int run_search(search_function *search, const ts_board *board, char *play, int budget) {
    // So that a budget's positions fit in the memory that a search may have.
    enum { MOST_BYTES = 256 << 20 };
    struct ts_search *run = &guard.search;
    run->board = users_struct(board);
    run->play = play ? play + START_ROOM : NULL;
    run->most_positions = budget == NO_BUDGET
                              ? TS_MOST_POSITIONS
                              : (uint32_t)smaller(smaller(budget, TS_MOST_POSITIONS),
                                                  MOST_BYTES / (int)loaded.facts.position_size);
    run->give_up = give_up;
    run->function = &guard.function;
    enter_rules("ts_puzzle_start", board);
    guard.is_in_fast = true;
    search(run);
    guard.is_in_fast = false;
    if (run->is_over_budget && budget == NO_BUDGET)
        give_up(TS_TOO_MANY_POSITIONS, 0);
    if (loaded.if_no_win && !run->is_over_budget)
        checked_answer(run->answer);
    leave_rules();
    if (play)
        finish_play(play, run->start);
    return run->is_over_budget ? OVER_BUDGET : run->answer;
}

int rules_fast(const ts_board *board, char *play) {
    return run_search(loaded.search, board, play, NO_BUDGET);
}

int rules_tested_fast(const ts_board *board, char *play) {
    return run_search(tested_search(), board, play, NO_BUDGET);
}

// A field is listed, edited, printed and parsed, and the pages of a large struct are given back.
static int work_of_search(const ts_board *board, int positions) {
    enum { A_FIELD = 8, PAGES = 2000, MOST_WORK = 1 << 30 };
    int64_t work = (int64_t)positions * loaded.move_count +
                   A_FIELD * (int64_t)rules_board(board)->count + (usual_layout.pages ? PAGES : 0);
    return work < MOST_WORK ? (int)work : MOST_WORK;
}

struct survey rules_survey(const ts_board *board, int budget) {
    uint64_t hash = rules_board(board)->hash;
    struct survey survey = lately[hash % REMEMBERED].survey;
    if (lately[hash % REMEMBERED].board != hash) {
        int answer = run_search(loaded.search, board, NULL, budget);
        const struct ts_search *run = &guard.search;
        survey = (struct survey){answer, run->positions, run->levels, run->widest,
                                 work_of_search(board, run->positions)};
    }
    if (survey.answer != OVER_BUDGET)
        rules_remember(board, survey);
    survey.answer = survey.positions > budget ? OVER_BUDGET : survey.answer;
    return survey;
}

bool rules_is_legal(const ts_board *board) {
    return !loaded.facts.always_wins || rules_survey(board, NO_BUDGET).answer != NO_WIN;
}

void rules_remember(const ts_board *board, struct survey survey) {
    uint64_t hash = rules_board(board)->hash;
    lately[hash % REMEMBERED].board = hash;
    lately[hash % REMEMBERED].survey = survey;
}
