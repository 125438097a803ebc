// The invariants that harness.c lists, in the same order. check() is at the end.
#include "fuzz/answer.h"
#include "fuzz/question.h"
#include "puzzles/words.h"

enum {
    COMMON_LIMIT = 10,
    LITERAL_LIMIT = 3,

    SHARE_OF_EQUIVALENTS = 8, // a campaign takes one of the first so many
    NEIGHBOURS = 2,
    BOARDS_FOR_A_LONG_WAIT = 1024, // a campaign makes one of so many wait
};

// One board on its way through the check.
struct inquiry {
    struct checker *checker;
    const ts_board *board;
    int answer;
    const int *limits; // those that matter
    int limit_count;
    struct random random; // seeded by the board
    struct verdict verdict;
};

static int add_limit(int *limits, int count, int limit) {
    for (int i = 0; i < count; i++)
        if (limits[i] == limit)
            return count;
    limits[count] = limit;
    return count + 1;
}

static int most_limits(const struct puzzle *puzzle) {
    return 5 + problem_count(puzzle);
}

// The limits at which a mistake can hide: none, the problems' own, 0, the answer and one less.
static int limits_that_matter(const struct puzzle *puzzle, int answer, int *limits) {
    int count = add_limit(limits, 0, NO_LIMIT);
    for (const struct problem *problem = puzzle->problems; problem->name; problem++)
        count = add_limit(limits, count, problem->limit);
    count = add_limit(limits, count, COMMON_LIMIT);
    count = add_limit(limits, count, 0);
    count = add_limit(limits, count, larger(answer, 0));
    return add_limit(limits, count, larger(answer - 1, 0));
}

// The question that every solver offers an answer to.
static struct question first_question(const struct solver *solver, const ts_board *board,
                                      int answer) {
    return (struct question){.solver = solver,
                             .board = board,
                             .answer = answer,
                             .limit = NO_LIMIT,
                             .with_play = solver->counts == NEVER};
}

// 1. `ref` gives the answer, and its own play bears it out.
static bool ref_finds_the_answer(struct inquiry *inquiry) {
    const char *play = NULL;
    ts_result result = solver_ask(&inquiry->checker->ref, inquiry->board, NO_LIMIT, &play);
    inquiry->answer = inquiry->verdict.answer = result.moves;
    if (inquiry->answer == NO_WIN || play_wins_in(inquiry->board, play, inquiry->answer))
        return true;
    struct question question = {.solver = &inquiry->checker->ref,
                                .board = inquiry->board,
                                .answer = inquiry->answer,
                                .limit = NO_LIMIT,
                                .with_play = true};
    return replies_rightly(&question, &inquiry->verdict);
}

// A campaign or a sweep saves time there, since a claim is cheaper to check than an answer is to
// find. If a solver's play wins in k moves by `ref`'s rules, and `ref` finds no win in k - 1, the
// answer is k. Any other claim is wrong, and `ref`'s own search gives the answer to hold it
// against.
static bool ref_settles_the_answer(struct inquiry *inquiry) {
    const struct checker *checker = inquiry->checker;
    const struct solver *solver = &checker->solvers[checker->solver_count - 1];
    const ts_board *board = inquiry->board;
    if (checker->manner == ASK_ALL || solver->plays != AT_ANY_LIMIT || !solver_takes(solver, board))
        return ref_finds_the_answer(inquiry);

    const char *play = NULL;
    solver_turn_to(solver, board);
    ts_result claim = solver_ask(solver, board, NO_LIMIT, &play);
    const struct ref *ref = checker->puzzle->ref;
    bool is_confirmed = claim.moves == NO_WIN
                            ? !ref->can_win(board, NO_LIMIT)
                            : claim.moves > 0 && play_wins_in(board, play, claim.moves) &&
                                  !ref->can_win(board, claim.moves - 1);
    inquiry->answer = inquiry->verdict.answer = claim.moves;
    if (!is_confirmed && !ref_finds_the_answer(inquiry))
        return false;
    struct question question = first_question(solver, board, inquiry->answer);
    question.with_play = true;
    return is_confirmed ? is_right_result(&question, claim, &inquiry->verdict)
                        : is_right_play(&question, claim, play, &inquiry->verdict);
}

// How many questions follow the first.
static int share_of_questions(const struct checker *checker) {
    if (checker->manner == ASK_A_SHARE)
        return 2;
    return checker->manner == ASK_IN_BULK && checker->solver_count > 1 ? 1 : INT_MAX;
}

// 2. At each limit that matters, the solver gives the same fewest moves, and a play that wins in
// exactly that many.
static bool counts_and_plays_agree(struct inquiry *inquiry, const struct solver *solver) {
    struct question question = first_question(solver, inquiry->board, inquiry->answer);
    solver_turn_to(solver, inquiry->board);
    if (!replies_rightly(&question, &inquiry->verdict))
        return false;

    // Question 2i is at limit i, and the next asks for a play there. A share starts at a random
    // one.
    int share = share_of_questions(inquiry->checker);
    int first = question.with_play;
    int all = 2 * inquiry->limit_count;
    int index = share < all ? random_below(&inquiry->random, all) : 0;
    for (int left = all; left > 0 && share > 0; left--, index = index + 1 < all ? index + 1 : 0) {
        question.limit = inquiry->limits[index / 2];
        question.with_play = index % 2;
        if (index == first || !is_offered(&question))
            continue;
        if (!replies_rightly(&question, &inquiry->verdict))
            return false;
        share--;
    }
    return true;
}

// 3. An equivalent board, such as a mirror image, has the same answer. That needs no oracle, so it
// could catch a mistake that `ref` shares.
static bool equivalents_agree(struct inquiry *inquiry, const struct solver *solver) {
    ts_board *equivalent = inquiry->checker->equivalent;
    bool takes_one = inquiry->checker->manner == ASK_A_SHARE;
    for (int index = takes_one ? random_below(&inquiry->random, SHARE_OF_EQUIVALENTS) : 0;;
         index++) {
        enum candidate made = solver->puzzle->equivalent(inquiry->board, index, equivalent);
        if (made == CANDIDATE_MADE) {
            struct question question = first_question(solver, equivalent, inquiry->answer);
            solver_turn_to(solver, equivalent);
            if (!replies_rightly(&question, &inquiry->verdict))
                break;
        }
        if (made == CANDIDATES_END || takes_one)
            return true;
    }
    if (ref_answer(equivalent) != inquiry->answer)
        inquiry->verdict.failure = EQUIVALENT_DIFFERS;
    return false;
}

static size_t first_wrong_in_batch(const struct solver *solver, const ts_board *const *boards,
                                   const int *answers, size_t count, int limit,
                                   struct verdict *verdict) {
    ts_result results[CHECK_BATCH_MAX];
    solver_ask_batch(solver, boards, count, limit, results);
    for (size_t i = 0; i < count; i++) {
        struct question question = {.solver = solver,
                                    .board = boards[i],
                                    .answer = answers[i],
                                    .limit = limit,
                                    .in_batch = true};
        if (!is_right_result(&question, results[i], verdict))
            return i;
    }
    return count;
}

// Two kernels may share one batch function, which is then checked once.
static bool has_own_batch(const struct checker *checker, const struct solver *solver) {
    for (const struct solver *earlier = checker->solvers; earlier < solver; earlier++)
        if (earlier->code.solve_batch == solver->code.solve_batch)
            return false;
    return solver->code.solve_batch;
}

// A neighbour's answer is the solver's own for that board alone, which costs far less than `ref`'s.
// So when the batch differs, `ref` says which of the two is wrong.
static void settle_by_ref(struct verdict *verdict) {
    struct question *asked = &verdict->question;
    int answer = ref_answer(asked->board);
    if (answer == asked->answer)
        return;
    struct question alone = first_question(asked->solver, asked->board, answer);
    is_right_result(&alone, (ts_result){TS_SOLVED, asked->answer}, verdict);
}

// 4. The batch path agrees, with the board among boards one edit away.
static bool batch_agrees(struct inquiry *inquiry, const struct solver *solver) {
    if (!has_own_batch(inquiry->checker, solver))
        return true;
    const ts_board *family[1 + NEIGHBOURS] = {inquiry->board};
    int family_answers[1 + NEIGHBOURS] = {inquiry->answer};
    for (int i = 1; i <= NEIGHBOURS; i++) {
        ts_board *neighbour = inquiry->checker->neighbours[i - 1];
        board_copy(neighbour, inquiry->board);
        solver->puzzle->edit(&inquiry->random, neighbour, false);
        family[i] = neighbour;
        family_answers[i] = solver_answer(solver, neighbour);
    }

    int most = random_one_in(&inquiry->random, 256) ? CHECK_BATCH_MAX : 5;
    size_t count = (size_t)random_between(&inquiry->random, 1, most);
    size_t own_place = (size_t)random_below(&inquiry->random, (int)count);
    const ts_board *members[count];
    int answers[count];
    for (size_t i = 0; i < count; i++) {
        int member = i == own_place ? 0 : random_below(&inquiry->random, 1 + NEIGHBOURS);
        members[i] = family[member];
        answers[i] = family_answers[member];
    }

    const int *limits = inquiry->limits;
    int limit_count = inquiry->limit_count;
    int only =
        inquiry->checker->manner == ASK_A_SHARE ? random_below(&inquiry->random, limit_count) : -1;
    for (int i = 0; i < limit_count; i++)
        if ((only < 0 || i == only) && first_wrong_in_batch(solver, members, answers, count,
                                                            limits[i], &inquiry->verdict) < count) {
            settle_by_ref(&inquiry->verdict);
            return false;
        }
    return true;
}

// The one of a few random boards that is won soonest, so that its search touches little.
static int choose_quick_board(struct inquiry *inquiry, ts_board *quickest) {
    LOCAL_BOARD(board, rules_of(quickest));
    unsigned fewest = UINT_MAX;
    for (int i = 0; i < 8; i++) {
        inquiry->checker->puzzle->uniform(&inquiry->random, board);
        unsigned answer = (unsigned)ref_answer(board); // so NO_WIN is the largest
        if (answer <= fewest)
            board_copy(quickest, board);
        fewest = answer < fewest ? answer : fewest;
    }
    return (int)fewest;
}

// 5. It gives the same answer again after many calls on another board. A solver that marks squares
// with a one-byte stamp meets its own old marks after 256 calls, or 255 if it skips 0, unless other
// searches have covered them, as they nearly always have in a campaign.
static bool agrees_after_a_wait(struct inquiry *inquiry, const struct solver *solver) {
    if (inquiry->checker->manner != ASK_A_SHARE ||
        !random_one_in(&inquiry->random, BOARDS_FOR_A_LONG_WAIT))
        return true;
    ts_board *other = inquiry->checker->neighbours[0];
    struct question between = first_question(solver, other, choose_quick_board(inquiry, other));
    struct question own = first_question(solver, inquiry->board, inquiry->answer);
    int period = random_between(&inquiry->random, UINT8_MAX, UINT8_MAX + 1);
    for (int call = 0; call <= period; call++) {
        const struct question *question = call % period ? &between : &own;
        solver_turn_to(solver, question->board);
        if (!replies_rightly(question, &inquiry->verdict)) {
            inquiry->verdict.calls_between = call == period ? period - 1 : 0;
            return false;
        }
    }
    return true;
}

// 6. The literal search, which skips nothing, agrees at a small limit. The skipping of repeats is
// the one part of `ref` that is not plain from the rules.
static bool literal_agrees(struct inquiry *inquiry) {
    struct question question = {.solver = &inquiry->checker->literal,
                                .board = inquiry->board,
                                .answer = inquiry->answer,
                                .limit = LITERAL_LIMIT};
    return replies_rightly(&question, &inquiry->verdict);
}

// In bulk, to print each board for its hash would cost too much, so its memory is summed.
static uint64_t quick_hash(const ts_board *board) {
    uint64_t sum = 0;
    for (size_t at = sizeof(struct rules *); at + sizeof sum <= rules_of(board)->board_size;
         at += sizeof sum)
        sum = 3 * sum + load_word((const char *)board + at);
    return sum;
}

struct verdict check(struct checker *checker, const ts_board *board) {
    bool is_alone = checker->manner != ASK_IN_BULK;
    int limits[most_limits(checker->puzzle)];
    struct inquiry inquiry = {.checker = checker,
                              .board = board,
                              .limits = limits,
                              .random =
                                  random_seeded(is_alone ? board_hash(board) : quick_hash(board))};

    bool holds = ref_settles_the_answer(&inquiry);
    inquiry.limit_count = limits_that_matter(checker->puzzle, inquiry.answer, limits);
    for (int i = 0; holds && i < checker->solver_count; i++) {
        const struct solver *solver = &checker->solvers[i];
        if (!solver_takes(solver, board))
            continue;
        holds = counts_and_plays_agree(&inquiry, solver);
        if (holds && is_alone && !solver->is_asked_briefly)
            holds = equivalents_agree(&inquiry, solver) && batch_agrees(&inquiry, solver) &&
                    agrees_after_a_wait(&inquiry, solver);
    }
    if (holds && is_alone)
        literal_agrees(&inquiry);
    return inquiry.verdict;
}

size_t check_batch(struct checker *checker, const ts_board *const *boards, const int *answers,
                   size_t count, struct verdict *verdict) {
    *verdict = (struct verdict){0};
    if (count == 0)
        return 0;
    // Each board's own limits would make batches of one, so the first board's stand for all.
    int limits[most_limits(checker->puzzle)];
    int limit_count = limits_that_matter(checker->puzzle, answers[0], limits);
    for (const struct solver *solver = checker->solvers;
         solver < checker->solvers + checker->solver_count; solver++)
        for (int i = 0;
             i < (solver->is_asked_briefly ? 1 : limit_count) && has_own_batch(checker, solver);
             i++) {
            size_t wrong = first_wrong_in_batch(solver, boards, answers, count, limits[i], verdict);
            if (wrong < count)
                return wrong;
        }
    return count;
}
