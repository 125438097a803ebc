// What solvers are asked: the one list of questions about a board, and each command's share of it.
#include "fuzz/boards/answer.h"
#include "fuzz/check.h"

enum {
    ALL = INT_MAX,
    SMALL_LIMITS = 32, // if the answer has more limits below it than this, they are a sample
    NO_WIN_LIMITS = 12,
};

// clang-format off
//                        its answer, limits, equivalents, neighbours, batches, a full batch
const struct budget REPLAY_BUDGET      = {.most = {1, ALL, ALL, ALL, ALL, 1}, .ref_one_in = 1,  .call_cost = 8, .in_bulk = true};
const struct budget CAMPAIGN_BUDGET    = {.most = {1, 1,   1,   0,   1,   0}, .ref_one_in = 32, .call_cost = 1};
const struct budget SWEEP_BUDGET       = {.most = {1, ALL, 0,   0,   0,   0}, .ref_one_in = 1,  .call_cost = 1, .in_bulk = true};
const struct budget BRIEF_SWEEP_BUDGET = {.most = {1, 1,   0,   0,   0,   0}, .ref_one_in = 1,  .call_cost = 1, .in_bulk = true};
const struct budget ANSWER_BUDGET      = {.most = {1, 0,   0,   0,   0,   0}, .ref_one_in = 32, .call_cost = ALL};
// clang-format on

// The limits at which a mistake can hide. One that is listed twice is only asked twice.
int list_limits(struct checker *checker, int answer, int limits[LIMITS_MAX]) {
    // Where a narrow integer turns over, and where one more would overflow.
    static const int turning[] = {127, 128, 255, 256, 32767, 32768, 65535, 65536, INT_MAX - 1};
    struct random *random = &checker->random;
    int count = 0;
    limits[count++] = NO_LIMIT;
    for (const struct problem *problem = checker->puzzle->problems; problem->name; problem++)
        if (problem->limit != NO_LIMIT && problem->limit != limits[count - 1])
            limits[count++] = problem->limit;

    // From 0 to the answer plus two. A sample keeps both ends whole.
    int top = answer == NO_WIN ? NO_WIN_LIMITS : answer + 2;
    for (int i = 0; i < SMALL_LIMITS && i <= top; i++) {
        int from_top = SMALL_LIMITS - 1 - i;
        if (top < SMALL_LIMITS || i < 5)
            limits[count++] = i;
        else
            limits[count++] = from_top < 5 ? top - from_top : random_below(random, top);
    }

    for (size_t i = 0; i < sizeof turning / sizeof *turning; i++)
        limits[count++] = turning[i];
    // So that no limit is safe: one a little past the answer, and one of any size.
    limits[count++] = top + random_between(random, 1, 128);
    int bits = random_between(random, 4, 30);
    limits[count++] = (1 << bits) + (random_one_in(random, 2) ? random_between(random, -1, 1)
                                                              : random_below(random, 1 << bits));
    return count;
}

// Returns how many it made.
static int make_equivalents(struct checker *checker, const ts_board *board) {
    const struct puzzle *puzzle = checker->puzzle;
    int count = 0;
    enum candidate made = CANDIDATE_MADE;
    for (int i = 0; puzzle->equivalent && made != CANDIDATES_END && count < EQUIVALENTS_MAX; i++) {
        made = puzzle->equivalent(board, i, checker->equivalents[count]);
        count += made == CANDIDATE_MADE;
    }
    return count;
}

// Each costs a search, so there are only as many as will be asked about.
static void make_neighbours(struct checker *checker, const ts_board *board) {
    bool has_batch = false;
    for (int s = 0; s < checker->solver_count; s++)
        has_batch |= checker->solvers[s].limits[BATCH] != NEVER;
    const int *most = checker->budget.most;
    checker->neighbour_count =
        larger(smaller(most[NEIGHBOURS], NEIGHBOURS_MAX), has_batch && most[IN_BATCH] ? 2 : 0);
    for (int i = 0; i < checker->neighbour_count; i++) {
        board_copy(checker->neighbours[i], board);
        checker->puzzle->edit(&checker->random, checker->neighbours[i], false);
        checker->neighbour_answers[i] =
            solver_ask(checker->stand_in, checker->neighbours[i], NO_LIMIT, NULL).moves;
    }
}

int list_questions(struct checker *checker, const ts_board *board, int answer,
                   struct question list[QUESTIONS_MAX]) {
    const int *most = checker->budget.most;
    int limits[LIMITS_MAX];
    int limit_count = list_limits(checker, answer, limits);
    int equivalent_count = most[EQUIVALENTS] ? make_equivalents(checker, board) : 0;
    make_neighbours(checker, board);

    int count = 0;
    list[count++] = (struct question){NULL, board, answer, NO_LIMIT, COUNT, ITS_ANSWER};
    for (int i = 0; i < limit_count; i++)
        for (enum way way = i == 0 ? PLAY : COUNT; way <= PLAY; way++)
            list[count++] = (struct question){NULL, board, answer, limits[i], way, AT_LIMITS};
    for (int i = 0; i < equivalent_count; i++)
        list[count++] =
            (struct question){NULL, checker->equivalents[i], answer, NO_LIMIT, COUNT, EQUIVALENTS};
    // The solver has not met these, so here a limit that is too small can come first.
    for (int i = 0; i < checker->neighbour_count; i++) {
        struct question whole = {NULL,     checker->neighbours[i], checker->neighbour_answers[i],
                                 NO_LIMIT, i % 2 ? PLAY : COUNT,   NEIGHBOURS};
        struct question cut_short = whole;
        cut_short.limit = larger(whole.answer - 1, 0);
        cut_short.way = i % 4 < 2 ? whole.way : (enum way)(PLAY - whole.way);
        list[count++] = cut_short;
        list[count++] = whole;
        whole.way = COUNT;
        if (i % 2)
            list[count++] = whole;
    }
    list[count++] = (struct question){NULL, board, answer, NO_LIMIT, COUNT, NEIGHBOURS};
    for (int i = 0; most[IN_BATCH] && i < limit_count; i++)
        list[count++] = (struct question){NULL, board, answer, limits[i], BATCH, IN_BATCH};
    if (most[FULL_BATCH])
        list[count++] = (struct question){NULL, board, answer, NO_LIMIT, BATCH, FULL_BATCH};
    return count;
}

// Only the group of limits names its way. In the others, a solver that gives no count gives a play.
static bool fit_to_solver(struct question *question, struct solver *solver, const ts_board *own) {
    question->solver = solver;
    if (question->way == COUNT && question->group != AT_LIMITS)
        question->way = plainest_way(solver);
    return solver_can_be_asked(solver, question->way, question->limit) &&
           (question->board == own || solver_takes(solver, question->board));
}

int choose_questions(struct checker *checker, struct solver *solver, const struct question *list,
                     int count, struct question chosen[QUESTIONS_MAX]) {
    const struct budget *budget = &checker->budget;
    int kept = 0;
    if (!solver_takes(solver, list->board))
        return 0;
    // Any of its functions may be the first that a process calls. A campaign starts with a count,
    // and the check for counters that wrap with a batch.
    if (budget->most[NEIGHBOURS] && !solver->outside.has_been_called[PLAY] &&
        solver_can_be_asked(solver, PLAY, NO_LIMIT))
        chosen[kept++] =
            (struct question){solver, list->board, list->answer, NO_LIMIT, PLAY, ITS_ANSWER};
    for (int first = 0, end = 0; first < count; first = end) {
        enum group group = list[first].group;
        while (end < count && list[end].group == group)
            end++;
        // A share starts anywhere in its group. Its step is a prime that is larger than any group,
        // so it meets each question once.
        int size = end - first;
        int left = budget->most[group];
        // A full batch is hundreds of calls in one.
        int one_in = larger(solver->cost / (group == FULL_BATCH ? 1 : budget->call_cost), 1);
        int step = left < size ? 131 % size : 1;
        int at = left < size ? random_below(&checker->random, size) : 0;
        for (int tried = 0; tried < size && left > 0; tried++) {
            chosen[kept] = list[first + at];
            at += at + step < size ? step : step - size;
            if (!fit_to_solver(&chosen[kept], solver, list->board))
                continue;
            left--;
            // Where every board goes to `ref`, every board goes to each solver too.
            bool is_due = group == ITS_ANSWER && budget->ref_one_in == 1;
            kept += one_in == 1 || is_due || random_one_in(&checker->random, one_in);
        }
    }
    return kept;
}
