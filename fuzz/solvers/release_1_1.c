// A history makes a solver fail by the calls that its boards lead to. Those that release 1.1 stored
// led to the calls below, chosen by the same random draws, so none of this may change. A batch is
// left out, since no solver from outside had one.
//
// The budget stands for that release's three manners: one that has no equivalents is a sweep's, and
// otherwise one that has a share of the limits is a campaign's.
#include "fuzz/boards/answer.h"
#include "fuzz/check.h"
#include "puzzles/words.h"

static uint64_t sum_of_memory(const ts_board *board) {
    uint64_t sum = 0;
    for (size_t at = sizeof(struct rules *); at + sizeof sum <= rules_of(board)->board_size;
         at += sizeof sum)
        sum = 3 * sum + load_word((const char *)board + at);
    return sum;
}

static bool ask_at_limits(struct checker *checker, struct question question, int share,
                          struct verdict *verdict) {
    const int wanted[] = {NO_LIMIT, 10, 0, larger(question.answer, 0),
                          larger(question.answer - 1, 0)};
    int limits[sizeof wanted / sizeof *wanted];
    int all = 0;
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        limits[all / 2] = wanted[i];
        int place = 0;
        while (limits[place] != wanted[i])
            place++;
        all += place == all / 2 ? 2 : 0;
    }
    int first = question.way == PLAY;
    int index = share < all ? random_below(&checker->random, all) : 0;
    for (int left = all; left > 0 && share > 0; left--, index = (index + 1) % all) {
        question.limit = limits[index / 2];
        question.way = index % 2 ? PLAY : COUNT;
        if (index == first || !solver_can_be_asked(question.solver, question.way, question.limit))
            continue;
        if (!replies_rightly(checker, &question, verdict))
            return false;
        share--;
    }
    return true;
}

static bool ask_equivalents(struct checker *checker, struct question question, bool takes_one,
                            struct verdict *verdict) {
    const ts_board *board = question.board;
    question.board = checker->equivalents[0];
    question.group = EQUIVALENTS;
    for (int index = takes_one ? random_below(&checker->random, 8) : 0;; index++) {
        enum candidate made = checker->puzzle->equivalent(board, index, checker->equivalents[0]);
        if (made == CANDIDATE_MADE && !replies_rightly(checker, &question, verdict))
            return false;
        if (made == CANDIDATES_END || takes_one)
            return true;
    }
}

static bool wait_for_a_byte(struct checker *checker, struct question own, struct verdict *verdict) {
    struct question between = {own.solver, checker->neighbours[0], NO_WIN, NO_LIMIT, own.way,
                               NEIGHBOURS};
    for (int i = 0; i < 8; i++) {
        checker->puzzle->uniform(&checker->random, checker->neighbours[1]);
        int answer = fewest_moves(checker->neighbours[1]);
        if ((unsigned)answer <= (unsigned)between.answer) { // so NO_WIN is the largest
            board_copy(checker->neighbours[0], checker->neighbours[1]);
            between.answer = answer;
        }
    }
    int period = random_between(&checker->random, 255, 256);
    for (int call = 0; call <= period; call++)
        if (!replies_rightly(checker, call % period ? &between : &own, verdict)) {
            verdict->period = period;
            return false;
        }
    return true;
}

struct verdict check_as_release_1_1(struct checker *checker, const ts_board *board) {
    bool is_sweep = checker->budget.most[EQUIVALENTS] == 0;
    bool is_campaign = !is_sweep && checker->budget.most[AT_LIMITS] != INT_MAX;
    int share = is_campaign ? 2 : is_sweep && checker->solver_count > 1 ? 1 : INT_MAX;
    struct verdict verdict = {.answer = fewest_moves(board)};
    checker->random = random_seeded(is_sweep ? sum_of_memory(board) : board_hash(board));

    struct question question = {
        &checker->solvers[checker->solver_count - 1], board, verdict.answer, NO_LIMIT, PLAY, 0};
    bool holds = !(is_sweep || is_campaign) || question.solver->limits[PLAY] == NEVER ||
                 !solver_takes(question.solver, board) ||
                 replies_rightly(checker, &question, &verdict);
    for (int s = 0; holds && s < checker->solver_count; s++) {
        question.solver = &checker->solvers[s];
        question.way = plainest_way(question.solver);
        if (!solver_takes(question.solver, board))
            continue;
        holds = replies_rightly(checker, &question, &verdict) &&
                ask_at_limits(checker, question, share, &verdict) &&
                (is_sweep || ask_equivalents(checker, question, is_campaign, &verdict)) &&
                (!is_campaign || !random_one_in(&checker->random, 1024) ||
                 wait_for_a_byte(checker, question, &verdict));
    }
    return verdict;
}
