#include "fuzz/check.h"

#include "api/solvers.h"
#include "fuzz/answer.h"

#include <assert.h>
#include <string.h>

enum {
    LIMITS_MAX = PROBLEMS_MAX + 4,
    COMMON_LIMIT = 10,
    TWINS_MAX = 10,
    NEIGHBOURS = 2,
    LITERAL_LIMIT = 3
};

bool checker_open(struct checker *checker, const struct puzzle *puzzle, const struct mutant *mutant,
                  char *error, size_t error_size) {
    *checker = (struct checker){.puzzle = puzzle, .mutant = mutant};
    checker->fast = (struct contender){.name = "fast",
                                       .workspace = ts_workspace_new("fast", error, error_size)};
    bool opened = checker->fast.workspace;
    for (const struct kernel *const *kernel = solvers_named(puzzle->name)->kernels;
         opened && *kernel; kernel++) {
        assert(checker->kernel_count < KERNELS_MAX);
        struct contender *contender = &checker->kernels[checker->kernel_count++];
        contender->name = (*kernel)->name;
        contender->has_batch = (*kernel)->solve_batch;
        contender->lacks = kernel_lacks(*kernel, cpu_features());
        if (!contender->lacks) {
            contender->workspace = ts_workspace_new(contender->name, error, error_size);
            opened = contender->workspace;
        }
    }
    if (!opened)
        checker_close(checker);
    return opened;
}

void checker_close(struct checker *checker) {
    ts_workspace_free(checker->fast.workspace);
    for (int i = 0; i < checker->kernel_count; i++)
        ts_workspace_free(checker->kernels[i].workspace);
    *checker = (struct checker){0};
}

// One question put to one solver, about a board whose answer with no limit is known.
struct question {
    const char *solver;
    bool in_batch;
    const ts_board *board;
    int answer;
    int limit;
};

static bool fail(struct verdict *verdict, struct question question, enum failure failure, int got) {
    *verdict = (struct verdict){
        .failure = failure,
        .solver = question.solver,
        .in_batch = question.in_batch,
        .limit = question.limit,
        .expected = within(question.answer, question.limit),
        .got = got,
        .board = *question.board,
    };
    return false;
}

static bool number_agrees(struct question question, int got, struct verdict *verdict) {
    int expected = within(question.answer, question.limit);
    if (got == expected)
        return true;
    bool too_few = got != NO_WIN && (expected == NO_WIN || got < expected);
    return fail(verdict, question, too_few ? TOO_FEW : TOO_MANY, got);
}

static bool result_agrees(struct question question, ts_result result, struct verdict *verdict) {
    ts_status status = result.moves != NO_WIN        ? TS_SOLVED
                       : question.limit == UNLIMITED ? TS_IMPOSSIBLE
                                                     : TS_NOT_WITHIN_LIMIT;
    return number_agrees(question, result.moves, verdict) &&
           (result.status == status || fail(verdict, question, WRONG_STATUS, result.moves));
}

static bool play_wins(const struct puzzle *puzzle, struct question question, const char *play,
                      struct verdict *verdict) {
    int moves = within(question.answer, question.limit);
    if (moves == NO_WIN)
        return true;
    struct trail trail;
    follow_play(puzzle, question.board, play, &trail);
    if (trail.outcome == WON && trail.length == moves && play[moves] == '\0')
        return true;
    fail(verdict, question, BAD_PLAY, moves);
    strncat(verdict->play, play, sizeof verdict->play - 1);
    return false;
}

static int public_limit(int limit) {
    return limit == UNLIMITED ? TS_NO_LIMIT : limit;
}

static int add_limit(int *limits, int count, int limit) {
    for (int i = 0; i < count; i++)
        if (limits[i] == limit)
            return count;
    limits[count] = limit;
    return count + 1;
}

static int problem_limits(const struct puzzle *puzzle, int *limits) {
    int count = 0;
    for (const struct problem *problem = puzzle->problems; problem->name; problem++)
        count = add_limit(limits, count, problem->limit);
    return count;
}

// The limits at which a mistake can hide: none, the problems' own, and either side of the answer.
static int limits_that_matter(const struct puzzle *puzzle, int answer, int limits[LIMITS_MAX]) {
    int count = add_limit(limits, problem_limits(puzzle, limits), UNLIMITED);
    count = add_limit(limits, count, COMMON_LIMIT);
    if (answer == NO_WIN)
        return add_limit(limits, count, 0);
    return add_limit(limits, add_limit(limits, count, answer), answer - 1);
}

// A planted bug stands for someone's program, so it gets only the problems' own questions.
static bool mutant_agrees(const struct checker *checker, const ts_board *board, int answer,
                          struct verdict *verdict) {
    const struct puzzle *puzzle = checker->puzzle;
    int limits[LIMITS_MAX];
    int count = puzzle->rules->is_legal(board) ? problem_limits(puzzle, limits) : 0;
    for (int i = 0; i < count; i++) {
        char play[PLAY_MAX + 1];
        struct question question = {checker->mutant->name, false, board, answer, limits[i]};
        int got = puzzle->solve_with_mistake(board, limits[i], checker->mutant->mistake, play);
        if (!number_agrees(question, got, verdict))
            return false;
    }
    return true;
}

static bool kernel_agrees(const struct checker *checker, ts_workspace *workspace,
                          struct question question, bool with_play, struct verdict *verdict) {
    const char *play = NULL;
    ts_result result =
        ts_solve(workspace, question.board, public_limit(question.limit), with_play ? &play : NULL);
    return result_agrees(question, result, verdict) &&
           (!with_play || play_wins(checker->puzzle, question, play, verdict));
}

static bool kernels_agree(const struct checker *checker, const ts_board *board, int answer,
                          struct verdict *verdict) {
    int limits[LIMITS_MAX];
    int count = limits_that_matter(checker->puzzle, answer, limits);
    for (int k = 0; k < checker->kernel_count; k++) {
        const struct contender *kernel = &checker->kernels[k];
        for (int i = 0; kernel->workspace && i < count; i++) {
            // A play may take another path than a count, so it too is asked for where it can slip.
            struct question question = {kernel->name, false, board, answer, limits[i]};
            bool is_edge = answer == NO_WIN ? limits[i] == UNLIMITED
                                            : limits[i] == answer || limits[i] == answer - 1;
            if (!kernel_agrees(checker, kernel->workspace, question, false, verdict) ||
                (is_edge && !kernel_agrees(checker, kernel->workspace, question, true, verdict)))
                return false;
        }
    }
    return true;
}

// Returns `count`, or the index of the member that a batch kernel gets wrong.
static size_t batch_agrees(const struct checker *checker, const ts_board *const *members,
                           const int *answers, size_t count, int limit, struct verdict *verdict) {
    for (int k = 0; k < checker->kernel_count; k++) {
        const struct contender *kernel = &checker->kernels[k];
        if (!kernel->workspace || !kernel->has_batch)
            continue;
        ts_result results[CHECK_BOARDS_MAX];
        ts_solve_batch(kernel->workspace, members, count, public_limit(limit), results);
        for (size_t i = 0; i < count; i++) {
            struct question question = {kernel->name, true, members[i], answers[i], limit};
            if (!result_agrees(question, results[i], verdict))
                return i;
        }
    }
    return count;
}

// A board, its twins and a few boards one edit away.
struct family {
    ts_board boards[1 + TWINS_MAX + NEIGHBOURS];
    int answers[1 + TWINS_MAX + NEIGHBOURS];
    int count;
};

static int fast_answer(const struct checker *checker, const ts_board *board) {
    return ts_solve(checker->fast.workspace, board, TS_NO_LIMIT, NULL).moves;
}

static bool twins_agree(const struct checker *checker, const ts_board *board, int answer,
                        struct family *family, struct verdict *verdict) {
    family->boards[0] = *board;
    family->answers[0] = answer;
    family->count = 1;
    for (int index = 0; !checker->skip_twins && index < TWINS_MAX; index++) {
        ts_board *twin = &family->boards[family->count];
        if (checker->puzzle->twin(board, index, twin) != CANDIDATE_MADE)
            continue;
        int got = fast_answer(checker, twin);
        if (got != answer)
            return fail(verdict, (struct question){"fast", false, twin, answer, UNLIMITED},
                        TWIN_DIFFERS, got);
        family->answers[family->count++] = answer;
    }
    return true;
}

// Every choice here follows from the board, so a finding needs nothing else to reproduce.
// The neighbours' answers come from `fast` one at a time, which costs far less than `ref`.
static bool family_batch_agrees(const struct checker *checker, struct family *family,
                                struct verdict *verdict) {
    const struct puzzle *puzzle = checker->puzzle;
    struct random random = random_seeded(board_hash(puzzle, &family->boards[0]));
    for (int i = 0; i < NEIGHBOURS; i++, family->count++) {
        ts_board *neighbour = &family->boards[family->count];
        *neighbour = family->boards[0];
        puzzle->edit(&random, neighbour, false);
        family->answers[family->count] = fast_answer(checker, neighbour);
    }
    int count = random_between(&random, 1, random_one_in(&random, 256) ? CHECK_BOARDS_MAX : 5);
    const ts_board *members[CHECK_BOARDS_MAX];
    int answers[CHECK_BOARDS_MAX];
    int own_place = random_below(&random, count);
    for (int i = 0; i < count; i++) {
        int choices = random_one_in(&random, 2) ? NEIGHBOURS : family->count;
        int member = i == own_place ? 0 : family->count - 1 - random_below(&random, choices);
        members[i] = &family->boards[member];
        answers[i] = family->answers[member];
    }
    int limits[LIMITS_MAX];
    int limit_count = limits_that_matter(puzzle, family->answers[0], limits);
    int limit = limits[random_below(&random, limit_count)];
    // The whole batch at one of the limits, and the board alone if that cut its search short.
    return batch_agrees(checker, members, answers, (size_t)count, limit, verdict) ==
               (size_t)count &&
           (limit == UNLIMITED || limit == family->answers[0] ||
            batch_agrees(checker, &members[own_place], family->answers, 1, UNLIMITED, verdict) ==
                1);
}

// The skipping of repeats is the one part of `ref` that is not plain from the rules.
static bool literal_agrees(const struct puzzle *puzzle, const ts_board *board, int answer,
                           struct verdict *verdict) {
    char play[PLAY_MAX + 1];
    struct question question = {"literal", false, board, answer, LITERAL_LIMIT};
    return number_agrees(question, puzzle->ref->solve(board, LITERAL_LIMIT, REF_LITERAL, play),
                         verdict);
}

static bool board_agrees(const struct checker *checker, const ts_board *board, int answer,
                         bool is_alone, struct verdict *verdict) {
    if (checker->mutant)
        return mutant_agrees(checker, board, answer, verdict);
    struct family family;
    return kernels_agree(checker, board, answer, verdict) &&
           twins_agree(checker, board, answer, &family, verdict) &&
           (!is_alone || (family_batch_agrees(checker, &family, verdict) &&
                          literal_agrees(checker->puzzle, board, answer, verdict)));
}

size_t check(struct checker *checker, const ts_board *boards, size_t count, int *answers,
             struct verdict *verdict) {
    const struct puzzle *puzzle = checker->puzzle;
    const ts_board *members[CHECK_BOARDS_MAX];
    size_t failed = count;
    verdict->failure = NO_FAILURE;
    for (size_t i = 0; i < count; i++) {
        char play[PLAY_MAX + 1];
        members[i] = &boards[i];
        answers[i] = puzzle->ref->solve(&boards[i], UNLIMITED, REF_SKIP_REPEATS, play);
        struct question own = {"ref", false, &boards[i], answers[i], UNLIMITED};
        if (failed == count &&
            !(play_wins(puzzle, own, play, verdict) &&
              board_agrees(checker, &boards[i], answers[i], count == 1, verdict)))
            failed = i;
    }
    if (failed < count || count < 2 || checker->mutant)
        return failed;
    // Each board's own limits would make batches of one, so the first board's stand for all.
    int limits[LIMITS_MAX];
    int limit_count = limits_that_matter(puzzle, answers[0], limits);
    for (int i = 0; i < limit_count && failed == count; i++)
        failed = batch_agrees(checker, members, answers, count, limits[i], verdict);
    return failed;
}

void verdict_signature(const struct verdict *verdict, char signature[SIGNATURE_MAX]) {
    static const char *const names[] = {
        [NO_FAILURE] = "agrees",         [TOO_FEW] = "too-few",   [TOO_MANY] = "too-many",
        [WRONG_STATUS] = "wrong-status", [BAD_PLAY] = "bad-play", [TWIN_DIFFERS] = "twin-differs",
    };
    snprintf(signature, SIGNATURE_MAX, "%s%s-%s", verdict->solver,
             verdict->in_batch ? "-batch" : "", names[verdict->failure]);
}
