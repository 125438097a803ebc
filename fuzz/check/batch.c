// Holds a solver's batch path to the answers of its boards.
#include "fuzz/check/check.h"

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
bool is_right_in_batch(struct checker *checker, const struct question *question,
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

size_t check_batch(struct checker *checker, const ts_board *const *boards, const int *answers,
                   size_t count, struct verdict *verdict) {
    *verdict = (struct verdict){0};
    // Each board's own limits would make batches of one, so the first board's stand for all.
    if (count > 0)
        set_current_board(checker, boards[0], answers[0]);
    for (int s = 0; count > 0 && s < checker->solver_count; s++) {
        struct solver *solver = &checker->solvers[s];
        const ts_board *taken[count];
        int taken_answers[count];
        size_t places[count];
        size_t size = 0;
        for (size_t i = 0; solver->limits[BATCH] != NEVER && i < count; i++)
            if (solver_takes(solver, boards[i])) {
                taken[size] = boards[i];
                taken_answers[size] = answers[i];
                places[size++] = i;
            }
        int rounds = solver->limits[BATCH] == AT_ANY_LIMIT && solver->cost == 0 ? 4 : 1;
        struct random random = {checker->hash};
        for (int round = 0; size > 0 && round < rounds; round++) {
            int limit =
                round ? limit_at(checker, random_below(&random, checker->limit_count)) : NO_LIMIT;
            struct question question = {solver, NULL, 0, limit, BATCH, IN_BATCH};
            checker->activity->asked[s].questions += size;
            size_t wrong = first_wrong_in_batch(question, taken, taken_answers, size, verdict);
            if (wrong < size)
                return places[wrong];
        }
    }
    return count;
}
