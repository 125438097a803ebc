// Makes the calls of a history again, and holds each reply to the right one.
#include "fuzz/boards/answer.h"
#include "fuzz/check/check.h"

// So many repeats in a row are there only to make a counter go round.
enum { MANY_TIMES = 100 };

// How many calls ago the solver was last asked about this board, if most of those were repeats.
// Otherwise 0.
static int period_before(const struct call *calls, size_t index) {
    int64_t distance = 1;
    bool has_repeats = calls[index].times >= MANY_TIMES;
    for (size_t i = index; i-- > 0 && !(has_repeats && calls[i].board == calls[index].board);) {
        has_repeats |= calls[i].times >= MANY_TIMES;
        distance += calls[i].times;
    }
    return has_repeats ? (int)(distance < INT_MAX ? distance : INT_MAX) : 0;
}

// The history may have been made with a solver that had other functions.
static struct question nearest_question(struct question question) {
    if (!solver_can_be_asked(question.solver, question.call_kind, NO_LIMIT))
        question.call_kind = plainest_call(question.solver);
    if (!solver_can_be_asked(question.solver, question.call_kind, question.limit))
        question.limit = NO_LIMIT;
    return question;
}

// Returns `count`, or the index of the first board that it is wrong about.
static size_t first_wrong(struct checker *checker, struct question question,
                          const ts_board *const *boards, const int *answers, size_t count,
                          struct verdict *verdict) {
    if (question.call_kind == BATCH)
        return first_wrong_in_batch(question, boards, answers, count, verdict);
    for (size_t i = 0; i < count; i++) {
        question.board = boards[i];
        question.answer = answers[i];
        if (!replies_rightly(checker, &question, verdict))
            return i;
    }
    return count;
}

size_t check_call(struct checker *checker, const struct call *calls, size_t index, size_t count,
                  ts_board *const *boards, struct verdict *verdict) {
    const struct call *call = &calls[index];
    const ts_board *asked[CHECK_BATCH_MAX];
    int answers[CHECK_BATCH_MAX];
    size_t size = 0;
    do {
        asked[size] = boards[call[size].board];
        answers[size] = solver_ask(checker->quick_oracle, asked[size], NO_LIMIT, NULL).moves;
        size++;
    } while (size < CHECK_BATCH_MAX && index + size < count && call->batch &&
             call[size].batch == call->batch);

    *verdict = (struct verdict){0};
    for (int s = 0; s < checker->solver_count; s++) {
        struct question question = nearest_question((struct question){
            &checker->solvers[s], NULL, 0, call->limit, call->call_kind, NEIGHBOURS});
        bool takes_all = true;
        for (size_t i = 0; i < size; i++)
            takes_all &= solver_takes(question.solver, asked[i]);
        for (uint32_t made = 0; takes_all && made < call->times; made++)
            if (first_wrong(checker, question, asked, answers, size, verdict) < size) {
                *verdict = confirmed(checker, *verdict);
                verdict->period = period_before(calls, index);
                return size;
            }
    }
    return size;
}
