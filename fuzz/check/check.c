// Holds solvers against `ref` on one board. questions.c says what they are asked.
#include "fuzz/check/check.h"
#include "fuzz/boards/answer.h"

enum { LITERAL_LIMIT = 3 };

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
    static _Thread_local char kept[512];
    snprintf(kept, sizeof kept, "%s", play ? play : "");
    verdict->play = kept;
    return fail(question, failure, got, verdict);
}

inline bool is_right(const struct question *question, ts_result result, const char *play,
                     struct verdict *verdict) {
    enum disagreement failure = compare(question, result, play);
    return failure == NO_FAILURE || fail_with_play(question, failure, result.moves, play, verdict);
}

// The heartbeat has a copy of the board from before the call, and it is put back from there. A
// solver from outside works on a board in another form, which outside.c has compared.
inline bool has_kept_board(const struct question *question, int got, struct verdict *verdict) {
    struct solver *solver = question->solver;
    const ts_board *copy = heartbeat_board(solver->heartbeat);
    if (!solver->outside.has_changed_board && memcmp(question->board, copy, board_bytes(copy)) == 0)
        return true;
    solver->outside.has_changed_board = false;
    board_copy((ts_board *)question->board, copy);
    return fail(question, CHANGED_BOARD, got, verdict);
}

inline bool replies_rightly(struct checker *checker, const struct question *question,
                            struct verdict *verdict) {
    struct solver *solver = question->solver;
    if (question->call_kind == BATCH)
        return is_right_in_batch(checker, question, verdict);

    // A play that is left unfinished must not pass on what an earlier call wrote there.
    int spoiled = smaller(question->answer + 1, checker->puzzle->rules->longest_play);
    if (question->call_kind == PLAY)
        memset(workspace_play(solver->workspace), '?', (size_t)spoiled);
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
    if (checker->budget.most[EQUIVALENTS] == 0)
        return true;
    struct question literal = {&checker->literal, board, *answer, LITERAL_LIMIT, COUNT, AT_LIMITS};
    result = solver_ask(&checker->literal, board, LITERAL_LIMIT, NULL);
    return result.moves == GAVE_UP || is_right(&literal, result, NULL, verdict);
}

// Where `ref` is asked it has the last word, and where it gives up, `textbook` has.
static bool settle_answer(struct checker *checker, const ts_board *board, bool asks_ref,
                          int *answer, struct verdict *verdict) {
    if (asks_ref && checker->budget.trusts_ref && !checker->puzzle->ref_may_give_up)
        return ask_ref(checker, board, answer, verdict);
    if (!asks_ref && checker->known_answer && !checker->puzzle->ref_may_give_up) {
        *answer = *checker->known_answer;
        return true;
    }
    struct solver *searches[2] = {checker->stand_in, &checker->textbook};
    int count = asks_ref && searches[0] != searches[1] ? 2 : 1;
    ts_result results[2];
    for (int i = 0; i < count; i++) {
        results[i] = solver_ask(searches[i], board, NO_LIMIT, NULL);
        *answer = results[i].moves;
    }
    bool holds = !asks_ref || ask_ref(checker, board, answer, verdict);
    for (int i = count; asks_ref && holds && i-- > 0;)
        holds =
            is_right(&(struct question){searches[i], board, *answer, NO_LIMIT, COUNT, ITS_ANSWER},
                     results[i], NULL, verdict);
    return holds;
}

struct verdict confirmed(struct checker *checker, struct verdict verdict) {
    struct question *asked = &verdict.question;
    int answer = asked->answer;
    if (settle_answer(checker, asked->board, true, &answer, &verdict) && answer != asked->answer)
        verdict.failure = EQUIVALENT_DIFFERS;
    return verdict;
}

static bool get_same_questions(const struct checker *checker, const struct solver *one,
                               const struct solver *other) {
    return one->kind == KERNEL && other->kind == KERNEL &&
           (one->limits[BATCH] == other->limits[BATCH] || !checker->budget.most[IN_BATCH]);
}

__attribute__((flatten)) struct verdict check(struct checker *checker, const ts_board *board) {
    struct verdict verdict = {0};
    checker->hash = board_hash(board);
    checker->random = random_seeded(checker->hash);
    bool asks_ref = random_one_in(&checker->random, checker->budget.ref_one_in);
    if (!settle_answer(checker, board, asks_ref, &verdict.answer, &verdict))
        return verdict;

    struct question chosen[QUESTIONS_MAX];
    take_in_hand(checker, board, verdict.answer);
    for (int s = 0, count = 0; s < checker->solver_count; s++) {
        struct solver *solver = &checker->solvers[s];
        if (s == 0 || !get_same_questions(checker, solver, solver - 1))
            count = choose_questions(checker, solver, chosen);
        struct asked_counts *counts = &checker->heartbeat->asked[s];
        bool is_counted = count > 0 && !checker->is_repeat;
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
