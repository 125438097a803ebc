// What solvers are asked: the one list of questions about a board, and each command's share of it.
// A question is made from its number in its group, so one that is not asked costs nothing.
#include "fuzz/boards/answer.h"
#include "fuzz/check/check.h"

enum {
    ALL = INT_MAX,
    SMALL_LIMITS = 32, // if the answer has more limits below it than this, they are a sample
    NO_WIN_LIMITS = 12,
    RANDOM_LIMITS = 2,
};

// clang-format off
// The most questions: its answer, limits, equivalents, neighbours, batches, a full batch.
const struct budget REPLAY_BUDGET      = {{1, ALL, ALL, ALL, ALL, 1}, .ref_one_in = 1,  .call_cost = 8, .in_bulk = true};
const struct budget CAMPAIGN_BUDGET    = {{1, 1,   1,   0,   1,   0}, .ref_one_in = 32, .call_cost = 1};
const struct budget SWEEP_BUDGET       = {{1, ALL, 0,   0,   0,   0}, .ref_one_in = 1,  .call_cost = 1, .trusts_ref = true, .in_bulk = true};
const struct budget BRIEF_SWEEP_BUDGET = {{1, 1,   0,   0,   0,   0}, .ref_one_in = 1,  .call_cost = 1, .trusts_ref = true, .in_bulk = true};
const struct budget ANSWER_BUDGET      = {{1, 0,   0,   0,   0,   0}, .ref_one_in = 32, .call_cost = ALL};
// clang-format on

// The limits at which a mistake can hide. One that comes twice is only asked twice.
void list_fixed_limits(struct checker *checker) {
    // Where a narrow integer turns over, and where one more would overflow.
    static const int turning[] = {127, 128, 255, 256, 32767, 32768, 65535, 65536, INT_MAX - 1};
    int *limits = checker->fixed_limits;
    int count = 0;
    limits[count++] = NO_LIMIT;
    for (const struct problem *problem = checker->puzzle->problems; problem->name; problem++)
        if (problem->limit != NO_LIMIT && problem->limit != limits[count - 1])
            limits[count++] = problem->limit;
    for (size_t i = 0; i < sizeof turning / sizeof *turning; i++)
        limits[count++] = turning[i];
    checker->fixed_limit_count = count;
}

static int top_limit(int answer) {
    return answer == NO_WIN ? NO_WIN_LIMITS : answer + 2;
}

int limit_at(const struct checker *checker, int index) {
    if (index < checker->fixed_limit_count)
        return checker->fixed_limits[index];
    int top = top_limit(checker->answer);
    struct random random = {checker->hash + (unsigned)index};
    // So that no limit is safe: one a little past the answer, and one of any size.
    if (index == checker->limit_count - 1)
        return top + random_between(&random, 1, 128);
    if (index == checker->limit_count - 2) {
        int bits = random_between(&random, 4, 30);
        return (1 << bits) + (random_one_in(&random, 2) ? random_between(&random, -1, 1)
                                                        : random_below(&random, 1 << bits));
    }
    // From 0 to the answer plus two. A sample keeps both ends whole.
    int small = index - checker->fixed_limit_count;
    int from_top = SMALL_LIMITS - 1 - small;
    if (top < SMALL_LIMITS || small < 5)
        return small;
    return from_top < 5 ? top - from_top : random_below(&random, top);
}

// NULL if the board has none of this number.
static const ts_board *equivalent_at(struct checker *checker, int index) {
    unsigned bit = 1U << index;
    if (!(checker->equivalents_tried & bit) &&
        checker->puzzle->equivalent(checker->board, index, checker->equivalents[index]) ==
            CANDIDATE_MADE)
        checker->equivalents_made |= bit;
    checker->equivalents_tried |= bit;
    return checker->equivalents_made & bit ? checker->equivalents[index] : NULL;
}

static size_t characters_changed(const ts_board *one, const ts_board *other) {
    const struct rules *rules = rules_of(one);
    LOCAL_ARRAY(char, texts, 2 * rules->text_size);
    size_t lengths[2] = {rules->print(one, texts), rules->print(other, texts + rules->text_size)};
    size_t changed = lengths[0] > lengths[1] ? lengths[0] - lengths[1] : lengths[1] - lengths[0];
    for (size_t i = 0; i < lengths[0] && i < lengths[1]; i++)
        changed += texts[i] != texts[rules->text_size + i];
    return changed;
}

// A solver that takes a neighbour for the board shows that only if their answers differ, and is the
// likelier to the less their text does. So where every question is asked, every other neighbour of
// a cheap board is the best of several edits.
static void make_neighbour(struct checker *checker, int index) {
    enum { EDITS = 24, CHEAP_WORK = 20000 };
    bool is_chosen = checker->budget.max_questions[NEIGHBOURS] && index % 2 == 0 &&
                     work_of(checker->board) < CHEAP_WORK;
    struct random random = {checker->hash + (uint64_t)index * LIMITS_MAX};
    LOCAL_BOARD(edited, checker->puzzle->rules);
    size_t least = SIZE_MAX;
    int budget = budget_near(checker->board);
    for (int edit = 0; edit < (is_chosen ? EDITS : 1); edit++) {
        board_copy(edited, checker->board);
        checker->puzzle->edit(&random, edited, false);
        if (!is_within_budget(edited, budget))
            board_copy(edited, checker->board);
        size_t changed = is_chosen ? characters_changed(checker->board, edited) : 0;
        if (edit > 0 && (changed >= least || changed == 0))
            continue;
        int answer = solver_ask(checker->quick_oracle, edited, NO_LIMIT, NULL).moves;
        least = answer == checker->answer ? least : changed;
        if (edit == 0 || answer != checker->answer) {
            board_copy(checker->neighbours[index], edited);
            checker->neighbour_answers[index] = answer;
        }
        if (is_chosen && work_of(edited) >= CHEAP_WORK)
            break;
    }
}

// Each costs a search, so it is made only when it is asked about. Where neighbours only keep the
// board company in a batch, an equivalent will do for all but one.
void put_neighbour(struct checker *checker, int index, struct question *question) {
    if (index > 0 && !checker->budget.max_questions[NEIGHBOURS] && checker->puzzle->equivalent) {
        const ts_board *equivalent = equivalent_at(checker, (int)(checker->hash % EQUIVALENTS_MAX));
        question->board = equivalent ? equivalent : question->board;
        if (equivalent)
            return;
    }
    if (!(checker->neighbours_made >> index & 1))
        make_neighbour(checker, index);
    checker->neighbours_made |= 1U << index;
    question->board = checker->neighbours[index];
    question->answer = checker->neighbour_answers[index];
}

void set_current_board(struct checker *checker, const ts_board *board, int answer) {
    checker->board = board;
    checker->answer = answer;
    checker->limit_count =
        checker->fixed_limit_count + smaller(top_limit(answer) + 1, SMALL_LIMITS) + RANDOM_LIMITS;
    checker->equivalents_tried = checker->equivalents_made = checker->neighbours_made = 0;
    checker->neighbour_count = checker->budget.max_questions[NEIGHBOURS] ? NEIGHBOURS_MAX : 2;
}

static int group_size(const struct checker *checker, const struct solver *solver,
                      enum group group) {
    switch (group) {
    case AT_LIMITS:
        return 2 * checker->limit_count - 1;
    case EQUIVALENTS:
        return checker->puzzle->equivalent ? 2 * EQUIVALENTS_MAX : 0;
    case NEIGHBOURS:
        // They show what a solver keeps between calls. For a derived search, each would take
        // `textbook` to answer, and a campaign's boards show that as well.
        return checker->puzzle->has_simple_kernel && solver->kind != EXTERNAL_SOLVER
                   ? 0
                   : 4 * checker->neighbour_count;
    case IN_BATCH:
        return checker->limit_count;
    default:
        return 1;
    }
}

// Where all are asked, the current board comes again after each. So each meets what the solver kept
// from that board, as it would in a campaign.
static bool about_equivalent(struct checker *checker, int index, struct question *question) {
    bool is_again = index % 2;
    if (is_again && checker->budget.max_questions[EQUIVALENTS] != ALL)
        return false;
    const ts_board *equivalent = equivalent_at(checker, index / 2);
    question->board = is_again ? checker->board : equivalent;
    question->group = is_again ? NEIGHBOURS : EQUIVALENTS;
    return equivalent;
}

// The solver has not met a neighbour, so a limit that is too small can come first. Every other one
// is then asked for a play and a count. The current board comes again after each.
static bool about_neighbour(struct checker *checker, int index, struct question *question) {
    int which = index / 4;
    if (index % 4 == 3)
        return true;
    put_neighbour(checker, which, question);
    bool is_cut_short = index % 4 == 0;
    question->limit = is_cut_short ? larger(question->answer - 1, 0) : NO_LIMIT;
    question->call_kind =
        (which % 2 && index % 4 < 2) != (is_cut_short && which % 4 >= 2) ? PLAY : COUNT;
    return index % 4 < 2 || which % 2;
}

// False if there is no such question, or the solver cannot be asked it.
ALWAYS_INLINE bool question_at(struct checker *checker, struct solver *solver, enum group group,
                               int index, struct question *question) {
    *question = (struct question){solver, checker->board, checker->answer, NO_LIMIT, COUNT, group};
    if (group == AT_LIMITS) {
        question->limit = limit_at(checker, (index + 1) / 2);
        question->call_kind = index % 2 ? COUNT : PLAY;
        return solver_can_be_asked(solver, question->call_kind, question->limit);
    }
    if (group == IN_BATCH || group == FULL_BATCH) {
        question->limit = limit_at(checker, index);
        question->call_kind = BATCH;
    }
    if ((group == EQUIVALENTS && !about_equivalent(checker, index, question)) ||
        (group == NEIGHBOURS && !about_neighbour(checker, index, question)))
        return false;
    // A solver that gives no count gives a play.
    question->call_kind =
        question->call_kind == COUNT ? plainest_call(solver) : question->call_kind;
    return solver_can_be_asked(solver, question->call_kind, question->limit) &&
           (question->board == checker->board || solver_takes(solver, question->board));
}

// A share starts anywhere in its group. Its step is a prime that is larger than any group, so it
// meets each question once.
ALWAYS_INLINE int choose_from(struct checker *checker, struct solver *solver, enum group group,
                              struct question *chosen) {
    const struct budget *budget = &checker->budget;
    int size = group_size(checker, solver, group);
    int left = budget->max_questions[group];
    int at = left < size ? random_below(&(struct random){checker->hash - group}, size) : 0;
    // A full batch is hundreds of calls in one. Where every board goes to `ref`, every board goes
    // to each solver too.
    bool is_due = solver->cost == 0 || (group == ITS_ANSWER && budget->ref_one_in == 1);
    int one_in =
        is_due ? 1 : larger(solver->cost / (group == FULL_BATCH ? 1 : budget->call_cost), 1);
    int kept = 0;
    for (int tried = 1; tried <= size; tried++) {
        if (question_at(checker, solver, group, at, &chosen[kept])) {
            kept += one_in == 1 || random_one_in(&checker->random, one_in);
            if (--left == 0)
                break;
        }
        at = (at + (budget->max_questions[group] < size ? 131 : 1)) % size;
    }
    return kept;
}

int choose_questions(struct checker *checker, struct solver *solver,
                     struct question chosen[QUESTIONS_MAX]) {
    const struct budget *budget = &checker->budget;
    int kept = 0;
    if (!solver_takes(solver, checker->board))
        return 0;
    // Any of its functions may be the first that a process calls. A campaign starts with a count,
    // and the check for counters that wrap with a batch.
    if (budget->max_questions[NEIGHBOURS] && !solver->external.has_been_called[PLAY] &&
        solver_can_be_asked(solver, PLAY, NO_LIMIT))
        chosen[kept++] =
            (struct question){solver, checker->board, checker->answer, NO_LIMIT, PLAY, ITS_ANSWER};
#pragma GCC unroll 6
    for (enum group group = ITS_ANSWER; group < GROUPS; group++)
        if (budget->max_questions[group] > 0 &&
            (group < IN_BATCH || solver->limits[BATCH] != NEVER))
            kept += choose_from(checker, solver, group, chosen + kept);
    return kept;
}
