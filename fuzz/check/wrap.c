// The check for counters that wrap. Many solvers never clear their visited table: they mark it with
// the call's number, a *stamp*, and go wrong when that number comes round again. So a solver is
// asked about a long board, then k - 1 times about a quick one, and about the long one again. If
// its stamp has the period k, it then takes its own old marks for fresh ones.
#include "fuzz/boards/answer.h"
#include "fuzz/check/check.h"

#include <time.h>

enum { CHEAP_BOARDS = 200, MOST_WORK = 20000000, USUAL_LONGEST = 65537, BYTE_PERIODS = 2 };

// The effort that one solver may take in one of its functions, and the same once it has failed.
constexpr double USUAL_SECONDS = 5;
constexpr double SECONDS_AFTER_FAILURE = 40;

struct cheap_board {
    ts_board *board;
    int answer;
    uint64_t rank;
};

static int by_rank(const void *one, const void *other) {
    uint64_t ranks[2] = {((const struct cheap_board *)one)->rank,
                         ((const struct cheap_board *)other)->rank};
    return (ranks[0] > ranks[1]) - (ranks[0] < ranks[1]);
}

// From the shortest play to the longest. A board that is won in under two moves, or not at all, is
// the likeliest to be answered without a search, so those come after. Returns the longest.
static const struct cheap_board *make_cheap_boards(const struct puzzle *puzzle,
                                                   struct cheap_board cheap[CHEAP_BOARDS]) {
    struct random random = random_seeded(0);
    LOCAL_BOARD(made, puzzle->rules);
    int64_t work = 0;
    for (int i = 0; i < CHEAP_BOARDS; i++) {
        work += work < MOST_WORK ? make_cheap_board(&random, made) : 0;
        ts_board *board = board_duplicate(made);
        int answer = quick_answer(board);
        uint64_t cost = text_length(board) + (unsigned)work_of(board);
        cheap[i] = (struct cheap_board){board, answer,
                                        (uint64_t)(unsigned)(answer - 2) << 32 |
                                            (cost * CHEAP_BOARDS + (unsigned)i)};
    }
    qsort(cheap, CHEAP_BOARDS, sizeof *cheap, by_rank);
    const struct cheap_board *longest = cheap;
    for (int i = 1; i < CHEAP_BOARDS; i++)
        if (cheap[i].answer > longest->answer && cheap[i].answer <= LONG_ENOUGH)
            longest = &cheap[i];
    return longest;
}

static void free_cheap_boards(struct cheap_board cheap[CHEAP_BOARDS]) {
    for (int i = 0; i < CHEAP_BOARDS; i++)
        free(cheap[i].board);
}

void make_quick_board(const struct puzzle *puzzle, ts_board *board) {
    struct cheap_board cheap[CHEAP_BOARDS];
    make_cheap_boards(puzzle, cheap);
    board_copy(board, cheap->board);
    free_cheap_boards(cheap);
}

// One solver's function under this check.
struct wrapping {
    struct checker *checker;
    struct question long_one, quick;
    struct verdict *verdict;
};

static bool has_failed(const struct wrapping *wrapping) {
    return wrapping->verdict->failure != NO_FAILURE;
}

static struct question about(struct question question, const struct cheap_board *cheap) {
    question.board = cheap->board;
    question.answer = cheap->answer;
    question.group = NEIGHBOURS;
    return question;
}

// What the solver changes when it is asked the same again is its counters, and what it stamps.
static struct change change_on_repeat(struct wrapping *wrapping, const struct question *question) {
    for (int call = 0; call < 2 && !has_failed(wrapping); call++)
        replies_rightly(wrapping->checker, question, wrapping->verdict);
    return question->solver->external.change;
}

// A count of all calls changes a byte or two, even where there is no search. The heap also changes
// with each malloc(), so it counts only for a solver whose variables show nothing.
static bool reaches_search(struct change change, struct change by_search) {
    enum { TELLING_BYTES = 4 };
    size_t bytes = by_search.variables ? change.variables : change.heap;
    return bytes >= TELLING_BYTES ||
           bytes >= (by_search.variables ? by_search.variables : by_search.heap);
}

// A solver may answer an easy board before it takes a new stamp, and calls on such a board would
// show nothing. So both boards must be ones that make it count.
static void choose_boards(struct wrapping *wrapping, const struct cheap_board *cheap,
                          const struct cheap_board *longest) {
    struct solver *solver = wrapping->long_one.solver;
    wrapping->quick = about(wrapping->long_one, cheap);
    if (solver->kind != EXTERNAL_SOLVER)
        return;
    solver->external.snapshot = snapshot_new(solver->external.module);
    struct question other = about(wrapping->long_one, longest);
    struct change by_given = change_on_repeat(wrapping, &wrapping->long_one);
    struct change by_search = change_on_repeat(wrapping, &other);
    if (reaches_search(by_given, by_search))
        by_search = by_given;
    else
        wrapping->long_one = other;
    for (int i = 1; i < CHEAP_BOARDS &&
                    !reaches_search(change_on_repeat(wrapping, &wrapping->quick), by_search) &&
                    !has_failed(wrapping);
         i++)
        wrapping->quick = i + 1 < CHEAP_BOARDS ? about(other, &cheap[i]) : wrapping->long_one;
    snapshot_free(solver->external.snapshot);
    solver->external.snapshot = NULL;
}

// A full batch and then one that lacks a board, which the questions about a board seldom make.
static bool fills_batch_rightly(const struct wrapping *wrapping) {
    enum { COUNT_OF_BOTH = 2 * BATCH_MAX - 1 };
    const ts_board *boards[COUNT_OF_BOTH];
    int answers[COUNT_OF_BOTH];
    for (int i = 0; i < COUNT_OF_BOTH; i++) {
        const struct question *question = i % 3 ? &wrapping->long_one : &wrapping->quick;
        boards[i] = question->board;
        answers[i] = question->answer;
    }
    return first_wrong_in_batch(wrapping->long_one, boards, answers, COUNT_OF_BOTH,
                                wrapping->verdict) == COUNT_OF_BOTH;
}

// In the order to try, and 0 after the last. A byte's periods go first, and are tried however
// slow the solver is. A stamp also shows at any multiple of its period, so 60,000 stands for the
// round numbers and 65,536 for the powers of two. One that skips 0 has a period of one less than
// such a power. Past the usual ones, each power comes with the roundest number below it.
static int period_at(int index) {
    enum { EVERY = 300, FIRST_POWER = 17, LAST_POWER = 30 };
    static const int longer[] = {511,   1023,  2047,  4095,  8191,  16383,        32767,
                                 32768, 32769, 60000, 65535, 65536, USUAL_LONGEST};
    if (index < BYTE_PERIODS + EVERY)
        return index < BYTE_PERIODS ? 255 + index : index - BYTE_PERIODS + 1;
    index -= BYTE_PERIODS + EVERY;
    if (index < (int)(sizeof longer / sizeof *longer))
        return longer[index];
    index -= (int)(sizeof longer / sizeof *longer);
    if (FIRST_POWER + index / 3 > LAST_POWER)
        return 0;
    int power = 1 << (FIRST_POWER + index / 3);
    int round = 1;
    while (round <= power / 10)
        round *= 10;
    return index % 3 == 0 ? power / round * round : power - index % 3 % 2;
}

static bool lasts_period(const struct wrapping *wrapping, int period) {
    for (int call = 1; call <= period; call++) {
        if (wrapping->checker->activity->should_stop)
            return false;
        if (!replies_rightly(wrapping->checker,
                             call < period ? &wrapping->quick : &wrapping->long_one,
                             wrapping->verdict)) {
            wrapping->verdict->period = period;
            return false;
        }
    }
    return true;
}

static double cpu_time(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

// Seconds of CPU time, so that a busy machine tries as much as a quiet one. A solver may sleep,
// and then a part of the time on the clock is more.
static double effort_since(double cpu_then, time_t then) {
    constexpr double CLOCK_SHARE = 10;
    double by_cpu = cpu_time() - cpu_then;
    double by_clock = (difftime(time(NULL), then) - 1) / CLOCK_SHARE;
    return by_cpu > by_clock ? by_cpu : by_clock;
}

// Returns how far up the periods it got, in the time that it has.
static int try_periods(const struct wrapping *wrapping, struct wrap_reach reach) {
    if (has_failed(wrapping) ||
        !replies_rightly(wrapping->checker, &wrapping->long_one, wrapping->verdict) ||
        (wrapping->long_one.call_kind == BATCH && !fills_batch_rightly(wrapping)))
        return 0;
    double allowed = (reach.calls ? SECONDS_AFTER_FAILURE : USUAL_SECONDS) /
                     larger(wrapping->long_one.solver->cost, 1);
    double cpu_then = cpu_time();
    time_t then = time(NULL);
    double calls = 0;
    double per_call = 0; // seconds
    int reached = 0;
    for (int i = 0, period;
         (period = period_at(i)) && (period <= USUAL_LONGEST || (uint64_t)period <= reach.calls);
         i++) {
        if ((i >= BYTE_PERIODS && per_call * (calls + period) > allowed) ||
            !lasts_period(wrapping, period))
            return reached;
        calls += period;
        per_call = effort_since(cpu_then, then) / calls;
        reached = i < BYTE_PERIODS ? 1 : period;
    }
    int longest = 1 << 30;
    while (longest > reached && per_call * longest >= reach.spare_seconds)
        longest /= 2;
    return longest > reached && lasts_period(wrapping, longest) ? longest : reached;
}

struct verdict check_wrapping(struct checker *checker, const ts_board *board,
                              struct wrap_reach reach) {
    struct verdict verdict = {.answer = quick_answer(board)};
    struct cheap_board cheap[CHEAP_BOARDS];
    const struct cheap_board *longest = make_cheap_boards(checker->puzzle, cheap);
    checker->neighbour_count = 0;
    for (int s = 0; s < checker->solver_count && verdict.failure == NO_FAILURE; s++) {
        struct solver *solver = &checker->solvers[s];
        // Each of its functions may have a stamp of its own.
        int call_kinds = 0;
        for (enum call_kind call_kind = COUNT; call_kind < CALL_KINDS; call_kind++)
            call_kinds += solver_can_be_asked(solver, call_kind, NO_LIMIT);
        int reached = call_kinds > 0 && may_keep_counters(solver->kind, checker->puzzle) &&
                              solver_takes(solver, board)
                          ? INT_MAX
                          : 0;
        for (int turn = 0; turn < CALL_KINDS && reached > 0 && verdict.failure == NO_FAILURE;
             turn++) {
            enum call_kind call_kind = (enum call_kind)((BATCH + turn) % CALL_KINDS);
            if (!solver_can_be_asked(solver, call_kind, NO_LIMIT))
                continue;
            struct wrapping wrapping = {
                .checker = checker,
                .long_one = {solver, board, verdict.answer, NO_LIMIT, call_kind, ITS_ANSWER},
                .verdict = &verdict};
            struct wrap_reach share = reach;
            share.spare_seconds /= checker->solver_count * call_kinds;
            choose_boards(&wrapping, cheap, longest);
            reached = smaller(reached, try_periods(&wrapping, share));
        }
        checker->activity->asked[s].longest_period = verdict.failure == NO_FAILURE ? reached : 0;
    }
    if (verdict.failure != NO_FAILURE && verdict.question.board != board) {
        board_copy(checker->neighbours[0], verdict.question.board);
        verdict.question.board = checker->neighbours[0];
    }
    free_cheap_boards(cheap);
    return verdict.failure == NO_FAILURE ? verdict : confirmed(checker, verdict);
}
