// Holds solvers against `ref` on one board. check(), at the end, finds the right answer and asks
// each solver the questions of questions.c. compare() holds each reply to that answer.
//
// An *oracle* is a solver that gives right answers. Beside `ref` there is `textbook`, a plain BFS.
// `ref` is slow, so a quick oracle answers most boards: `textbook`, or `fast` if it is a user's
// solver of a file of rules that is under test. On a large board of such a file `ref` gives up, and
// `textbook` has the last word.
#include "fuzz/check/check.h"
#include "fuzz/boards/answer.h"
#include "fuzz/boards/play.h"

enum { LITERAL_LIMIT = 3, COSTLY_REPEAT = 10000 };

static bool fail(const struct question *question, enum disagreement failure, int got,
                 struct verdict *verdict) {
    verdict->failure = failure;
    verdict->question = *question;
    verdict->got = got;
    verdict->play = failure == CHANGED_BOARD ? "" : verdict->play;
    return false;
}

// The comparison. `play` is NULL if none was asked for.
ALWAYS_INLINE enum disagreement compare(const struct question *question, ts_result result,
                                        const char *play) {
    int expected = within(question->answer, question->limit);
    // Some problems print the same for a long win as for none.
    if (result.moves != expected && result.moves == NO_WIN &&
        may_say_no_win(question->solver, question->board, expected))
        expected = NO_WIN;
    if (result.moves != expected)
        return result.moves != NO_WIN && (expected == NO_WIN || result.moves < expected) ? TOO_FEW
                                                                                         : TOO_MANY;
    ts_status unsolved = question->limit == NO_LIMIT ? TS_IMPOSSIBLE : TS_NOT_WITHIN_LIMIT;
    const ts_status statuses[] = {TS_SOLVED, unsolved};
    if (result.status != statuses[expected == NO_WIN])
        return WRONG_STATUS;
    if (play && expected != NO_WIN && !play_wins_in(question->board, play, expected))
        return BAD_PLAY;
    return NO_FAILURE;
}

static bool fail_with_play(const struct question *question, enum disagreement failure, int got,
                           const char *play, struct verdict *verdict) {
    static thread_local char kept[512];
    snprintf(kept, sizeof kept, "%s", play ? play : "");
    verdict->play = kept;
    return fail(question, failure, got, verdict);
}

inline bool is_right(const struct question *question, ts_result result, const char *play,
                     struct verdict *verdict) {
    enum disagreement failure = compare(question, result, play);
    return failure == NO_FAILURE || fail_with_play(question, failure, result.moves, play, verdict);
}

// solver_ask() made a copy of the board before the call, and it is put back from there. A user's
// solver works on a board in another form, which external.c has compared.
static bool has_kept_board(const struct question *question, int got, struct verdict *verdict) {
    struct solver *solver = question->solver;
    const ts_board *copy = activity_board(solver->activity);
    if (!solver->external.has_changed_board &&
        memcmp(question->board, copy, board_bytes(copy)) == 0)
        return true;
    solver->external.has_changed_board = false;
    board_copy((ts_board *)question->board, copy);
    return fail(question, CHANGED_BOARD, got, verdict);
}

size_t first_wrong_in_batch(struct question question, const ts_board *const *boards,
                            const int *answers, size_t count, struct verdict *verdict) {
    ts_result results[CHECK_BATCH_MAX];
    solver_ask_batch(question.solver, boards, count, question.limit, results);
    for (size_t i = 0; i < count; i++) {
        question.board = boards[i];
        question.answer = answers[i];
        if ((i == 0 && !has_kept_board(&question, results[i].moves, verdict)) ||
            !is_right(&question, results[i], NULL, verdict)) {
            // The library hands a solver at most BATCH_MAX at a time.
            verdict->batch_size = smaller((int)(count - i + i % BATCH_MAX), BATCH_MAX);
            verdict->place_in_batch = (int)(i % BATCH_MAX);
            return i;
        }
    }
    return count;
}

// Most batches are small, so that the check is quick, and a few fill the solver's queues. Each
// solver gets the same one, so that they share the cost of its neighbours.
// It is kept out of check(), whose every call would otherwise pay for its arrays.
__attribute__((noinline)) static bool is_right_in_batch(struct checker *checker,
                                                        const struct question *question,
                                                        struct verdict *verdict) {
    struct random *random = &(struct random){checker->hash + (unsigned)question->limit};
    int most = random_one_in(random, 256) ? CHECK_BATCH_MAX : 5;
    bool is_of_copies = question->group == FULL_BATCH;
    int count = is_of_copies               ? BATCH_MAX
                : checker->neighbour_count ? random_between(random, 1, most)
                                           : 1;
    int own_place = random_below(random, count);
    const ts_board *boards[count];
    int answers[count];
    for (int i = 0; i < count; i++) {
        int other = i == own_place || is_of_copies
                        ? -1
                        : random_between(random, -1, checker->neighbour_count - 1);
        struct question member = *question;
        if (other >= 0)
            put_neighbour(checker, other, &member);
        member = kind_takes(question->solver->kind, member.board) ? member : *question;
        boards[i] = member.board;
        answers[i] = member.answer;
    }
    return first_wrong_in_batch(*question, boards, answers, (size_t)count, verdict) ==
           (size_t)count;
}

inline bool replies_rightly(struct checker *checker, const struct question *question,
                            struct verdict *verdict) {
    struct solver *solver = question->solver;
    if (question->call_kind == BATCH)
        return is_right_in_batch(checker, question, verdict);

    // A play that is left unfinished must not pass on what an earlier call wrote there.
    int poisoned = smaller(question->answer + 1, checker->puzzle->rules->longest_play);
    if (question->call_kind == PLAY)
        memset(workspace_play(solver->workspace), '?', (size_t)poisoned);
    const char *play = NULL;
    ts_result result = solver_ask(solver, question->board, question->limit,
                                  question->call_kind == PLAY ? &play : NULL);
    return has_kept_board(question, result.moves, verdict) &&
           is_right(question, result, play, verdict);
}

// `ref` searches for the answer, and its own play must bear that out. The literal search, which
// skips nothing, must agree at a small limit: the skipping of repeats is the one part of `ref` that
// is not plain from the rules. If `ref` gives up, the answer stays as it was.
static bool ask_ref(struct checker *checker, const ts_board *board, int *answer,
                    struct verdict *verdict) {
    const char *play = NULL;
    ts_result result = solver_ask(&checker->ref, board, NO_LIMIT, &play);
    if (result.moves == GAVE_UP)
        return true;
    *answer = result.moves;
    verdict->is_by_ref = true;
    struct question own = {&checker->ref, board, *answer, NO_LIMIT, PLAY, ITS_ANSWER};
    if (!is_right(&own, result, play, verdict))
        return false;
    // A budget with no room for equivalent boards has none for this search.
    if (checker->budget.max_questions[EQUIVALENTS] == 0)
        return true;
    struct question literal = {&checker->literal, board, *answer, LITERAL_LIMIT, COUNT, AT_LIMITS};
    result = solver_ask(&checker->literal, board, LITERAL_LIMIT, NULL);
    return result.moves == GAVE_UP || is_right(&literal, result, NULL, verdict);
}

static bool has_right_answer(struct solver *oracle, const ts_board *board, ts_result result,
                             int answer, struct verdict *verdict) {
    struct question question = {oracle, board, answer, NO_LIMIT, COUNT, ITS_ANSWER};
    return is_right(&question, result, NULL, verdict);
}

// The right answer is `ref`'s if that is asked and can finish. Otherwise it is a quicker oracle's.
// False if two oracles differ.
static bool find_right_answer(struct checker *checker, const ts_board *board, bool asks_ref,
                              int *answer, struct verdict *verdict) {
    bool ref_finishes = !checker->puzzle->ref_may_give_up;
    if (!asks_ref) {
        *answer = checker->known_answer && (ref_finishes || checker->quick_oracle == &checker->fast)
                      ? *checker->known_answer
                      : solver_ask(checker->quick_oracle, board, NO_LIMIT, NULL).moves;
        return true;
    }
    if (checker->budget.trusts_ref && ref_finishes)
        return ask_ref(checker, board, answer, verdict);

    // That answer comes from a search of its own, so it is held to `ref` as the other oracles are.
    if (checker->known_answer && ref_finishes && board_hash(board) == checker->hash)
        confirm_answer(board, *checker->known_answer);
    struct solver *textbook = &checker->textbook;
    ts_result by_quick = solver_ask(checker->quick_oracle, board, NO_LIMIT, NULL);
    ts_result by_textbook =
        checker->quick_oracle == textbook ? by_quick : solver_ask(textbook, board, NO_LIMIT, NULL);
    *answer = by_textbook.moves;
    return ask_ref(checker, board, answer, verdict) &&
           has_right_answer(textbook, board, by_textbook, *answer, verdict) &&
           has_right_answer(checker->quick_oracle, board, by_quick, *answer, verdict);
}

struct verdict confirmed(struct checker *checker, struct verdict verdict) {
    struct question *asked = &verdict.question;
    int answer = asked->answer;
    if (find_right_answer(checker, asked->board, true, &answer, &verdict) &&
        answer != asked->answer)
        verdict.failure = EQUIVALENT_DIFFERS;
    return verdict;
}

static bool get_same_questions(const struct checker *checker, const struct solver *one,
                               const struct solver *other) {
    return one->kind == KERNEL && other->kind == KERNEL &&
           (one->limits[BATCH] == other->limits[BATCH] || !checker->budget.max_questions[IN_BATCH]);
}

__attribute__((flatten)) struct verdict check(struct checker *checker, const ts_board *board) {
    // An engine runs each input that it keeps several times, and again at each start.
    if (checker->is_repeat && checker->known_answer && work_of(board) > COSTLY_REPEAT)
        return (struct verdict){.answer = *checker->known_answer};
    struct verdict verdict = {0};
    checker->hash = board_hash(board);
    checker->random = random_seeded(checker->hash);
    bool asks_ref = random_one_in(&checker->random, checker->budget.ref_one_in);
    if (!find_right_answer(checker, board, asks_ref, &verdict.answer, &verdict))
        return verdict;

    struct question chosen[QUESTIONS_MAX];
    bool is_measured = checker->budget.trusts_ref; // a sweep has one size
    set_current_board(checker, board, verdict.answer);
    for (int s = 0, count = 0; s < checker->solver_count; s++) {
        struct solver *solver = &checker->solvers[s];
        if (s == 0 || !get_same_questions(checker, solver, solver - 1))
            count = choose_questions(checker, solver, chosen);
        struct asked_counts *counts = &checker->activity->asked[s];
        bool is_counted = count > 0 && !checker->is_repeat;
        if (is_counted && !is_measured)
            note_in_reach(&checker->activity->reach, board, verdict.answer);
        is_measured |= is_counted;
        counts->boards += is_counted;
        counts->settled_by_ref += is_counted && verdict.is_by_ref;
        for (int i = 0; i < count; i++) {
            counts->questions++;
            chosen[i].solver = solver;
            if (!replies_rightly(checker, &chosen[i], &verdict))
                return confirmed(checker, verdict);
        }
    }
    return verdict;
}
