#include "tool/judge/diagnosis.h"

// Boards on which the last suspect is wrong, and strong ones of any kind.
enum { FAILURES_WANTED = 12, OTHERS_WANTED = 24 };

struct suspects all_suspects(const struct court *court) {
    struct suspects suspects = {0};
    for (int m = 0; court->puzzle->mutants[m].name; m++)
        if (mutant_applies(court->puzzle, &court->puzzle->mutants[m], court->problem))
            suspects.bugs |= UINT32_C(1) << m;
    return suspects;
}

void compare_suspects(struct suspects *suspects, const struct court *court,
                      const struct trial *trial) {
    suspects->boards++;
    suspects->failures += trial->reading.grade != RIGHT;
    for (int m = 0; court->puzzle->mutants[m].name; m++)
        if (suspects->bugs >> m & 1 &&
            mutant_number(court->puzzle, &court->puzzle->mutants[m], court->problem,
                          &trial->board) != trial->reading.number)
            suspects->bugs &= ~(UINT32_C(1) << m);
}

struct questioning {
    struct suspects *suspects;
    const struct court *court;
    const struct collection *corpus;
    bool *is_asked;
    size_t asked, failures_asked, others_asked;
    bool has_no_more;
};

static bool next_question(void *context, ts_board *board) {
    struct questioning *questioning = context;
    const struct court *court = questioning->court;
    uint32_t bugs = questioning->suspects->bugs;
    for (size_t i = 0; i < questioning->corpus->count; i++) {
        const struct specimen *specimen = &questioning->corpus->items[i];
        uint32_t exposed = specimen->exposes[court->problem - court->puzzle->problems] & bugs;
        size_t *asked = exposed ? &questioning->failures_asked : &questioning->others_asked;
        bool tells_apart = exposed && exposed != bugs;
        if (questioning->is_asked[i] ||
            (!tells_apart && *asked >= (exposed ? FAILURES_WANTED : OTHERS_WANTED)))
            continue;
        *asked += !tells_apart;
        questioning->is_asked[i] = true;
        questioning->asked++;
        *board = specimen->board;
        return true;
    }
    questioning->has_no_more = true;
    return false;
}

static bool take_reply(void *context, const struct trial *trial) {
    struct questioning *questioning = context;
    compare_suspects(questioning->suspects, questioning->court, trial);
    questioning->asked--;
    return questioning->suspects->bugs != 0;
}

const struct mutant *name_suspect(struct suspects *suspects, const struct court *court,
                                  const struct collection *corpus, double deadline) {
    struct questioning questioning = {suspects, court, corpus,
                                      .is_asked = allocate(corpus->count, sizeof(bool))};
    if (suspects->bugs != 0)
        hold_trials(court, &(struct docket){&questioning, next_question, take_reply, PLAIN, PLAIN,
                                            deadline, deadline});
    free(questioning.is_asked);
    bool is_settled = questioning.has_no_more && questioning.asked == 0;
    if (!is_settled || __builtin_popcount(suspects->bugs) != 1)
        return NULL;
    return &court->puzzle->mutants[__builtin_ctz(suspects->bugs)];
}
