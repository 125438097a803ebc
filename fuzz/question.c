#include "fuzz/question.h"

#include "fuzz/answer.h"

bool is_offered(const struct question *question) {
    const struct solver *solver = question->solver;
    enum offer offer = question->with_play ? solver->plays : solver->counts;
    if (offer != AT_PROBLEM_LIMITS)
        return offer == AT_ANY_LIMIT || (offer == AT_NO_LIMIT && question->limit == NO_LIMIT);
    for (const struct problem *problem = solver->puzzle->problems; problem->name; problem++)
        if (problem->limit == question->limit)
            return true;
    return false;
}

static bool fail(const struct question *question, enum disagreement failure, int got,
                 struct verdict *verdict) {
    verdict->failure = failure;
    verdict->question = *question;
    verdict->got = got;
    return false;
}

bool is_right_result(const struct question *question, ts_result result, struct verdict *verdict) {
    int expected = within(question->answer, question->limit);
    if (result.moves != expected) {
        bool is_too_few = result.moves != NO_WIN && (expected == NO_WIN || result.moves < expected);
        return fail(question, is_too_few ? TOO_FEW : TOO_MANY, result.moves, verdict);
    }
    ts_status unsolved = question->limit == NO_LIMIT ? TS_IMPOSSIBLE : TS_NOT_WITHIN_LIMIT;
    if (result.status != (expected == NO_WIN ? unsolved : TS_SOLVED))
        return fail(question, WRONG_STATUS, result.moves, verdict);
    return true;
}

bool is_right_play(const struct question *question, ts_result result, const char *play,
                   struct verdict *verdict) {
    if (!is_right_result(question, result, verdict))
        return false;
    if (result.moves == NO_WIN || play_wins_in(question->board, play, result.moves))
        return true;
    snprintf(verdict->play, sizeof verdict->play, "%s", play);
    return fail(question, BAD_PLAY, result.moves, verdict);
}

bool replies_rightly(const struct question *question, struct verdict *verdict) {
    const struct solver *solver = question->solver;
    if (!question->with_play)
        return is_right_result(question, solver_ask(solver, question->board, question->limit, NULL),
                               verdict);

    // A play that is left unfinished must not pass on what an earlier call wrote there.
    int spoiled = smaller(question->answer + 1, solver->puzzle->rules->longest_play);
    memset(workspace_play(solver->workspace), '?', (size_t)spoiled);
    const char *play = NULL;
    ts_result result = solver_ask(solver, question->board, question->limit, &play);
    return is_right_play(question, result, play, verdict);
}
