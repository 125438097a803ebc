// Puts many boards, whose answers are known, through each solver's batch path.
#include "fuzz/check/check.h"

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
