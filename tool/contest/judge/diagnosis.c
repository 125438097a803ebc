#include "fuzz/boards/output.h"
#include "tool/contest/judge/judge.h"

enum {
    // Boards on which the last candidate is wrong, and strong ones on which it is right.
    FAILURES_WANTED = 12,
    OTHERS_WANTED = 24,
    // With other numbers than the bug's, the boards are all the evidence, so it takes this many
    // times more.
    WITHOUT_NUMBERS = 3,
};

static struct candidate_bug *candidate_at(const struct diagnosis *diagnosis, guint index) {
    return &g_array_index(diagnosis->candidates, struct candidate_bug, index);
}

struct diagnosis diagnosis_new(const struct runner *runner) {
    struct diagnosis diagnosis = {.candidates =
                                      g_array_new(false, false, sizeof(struct candidate_bug))};
    for (const struct planted_bug *bug = runner->puzzle->planted_bugs; bug->name; bug++)
        if (planted_bug_applies(runner->puzzle, bug, runner->problem))
            g_array_append_vals(diagnosis.candidates, &(struct candidate_bug){bug, true}, 1);
    return diagnosis;
}

void diagnosis_note(struct diagnosis *diagnosis, const struct runner *runner,
                    const struct trial *trial) {
    int right = right_number(runner->problem, trial->answer);
    bool fails = trial->reading.number != right;
    diagnosis->boards++;
    diagnosis->failures += fails;
    for (guint i = diagnosis->candidates->len; i-- > 0;) {
        struct candidate_bug *candidate = candidate_at(diagnosis, i);
        int number = planted_bug_number(candidate->bug, runner->problem, trial->board);
        candidate->has_same_numbers &= number == trial->reading.number;
        if ((number != right) != fails)
            g_array_remove_index(diagnosis->candidates, i);
    }
}

struct questioning {
    struct diagnosis *diagnosis;
    const struct runner *runner;
    const struct collection *corpus;
    bool *is_asked;
    size_t awaited, failures_asked, others_asked;
    bool has_no_more;
};

// The one candidate, or else the one with the program's own numbers. NULL if there is no such one.
static const struct candidate_bug *likeliest(const struct diagnosis *diagnosis) {
    const struct candidate_bug *found = NULL;
    int count = 0;
    for (guint i = 0; i < diagnosis->candidates->len; i++)
        if (diagnosis->candidates->len == 1 || candidate_at(diagnosis, i)->has_same_numbers) {
            found = candidate_at(diagnosis, i);
            count++;
        }
    return count == 1 ? found : NULL;
}

static const ts_board *next_question(void *context) {
    struct questioning *questioning = context;
    const struct diagnosis *diagnosis = questioning->diagnosis;
    const struct runner *runner = questioning->runner;
    size_t factor =
        likeliest(diagnosis) && likeliest(diagnosis)->has_same_numbers ? 1 : WITHOUT_NUMBERS;
    for (size_t i = 0; i < collection_count(questioning->corpus); i++) {
        const struct entry *entry = entry_at(questioning->corpus, i);
        guint exposed = 0;
        for (guint c = 0; c < diagnosis->candidates->len; c++)
            exposed += entry->exposes[exposure_index(
                runner->puzzle, candidate_at(diagnosis, c)->bug, runner->problem)];
        size_t *asked = exposed ? &questioning->failures_asked : &questioning->others_asked;
        bool tells_apart = exposed > 0 && exposed < diagnosis->candidates->len;
        if (questioning->is_asked[i] ||
            (!tells_apart && *asked >= factor * (exposed ? FAILURES_WANTED : OTHERS_WANTED)))
            continue;
        *asked += !tells_apart;
        questioning->is_asked[i] = true;
        questioning->awaited++;
        return entry->board;
    }
    questioning->has_no_more = true;
    return NULL;
}

static bool take_reply(void *context, const struct trial *trial) {
    struct questioning *questioning = context;
    diagnosis_note(questioning->diagnosis, questioning->runner, trial);
    questioning->awaited--;
    return questioning->diagnosis->candidates->len > 0;
}

void diagnose(struct diagnosis *diagnosis, const struct runner *runner,
              const struct collection *corpus, double deadline) {
    bool *is_asked = g_new0(bool, collection_count(corpus));
    struct questioning questioning = {
        .diagnosis = diagnosis, .runner = runner, .corpus = corpus, .is_asked = is_asked};
    if (diagnosis->candidates->len > 0)
        run_queue(runner, &(struct queue){.context = &questioning,
                                          .next = next_question,
                                          .take = take_reply,
                                          .last_build = PLAIN_BUILD,
                                          .last_start = deadline,
                                          .cut_off = deadline,
                                          .may_share_process = true});
    g_free(is_asked);
    bool is_settled = questioning.has_no_more && questioning.awaited == 0;
    diagnosis->ran_out_of_time = !is_settled && diagnosis->candidates->len > 0;
    const struct candidate_bug *candidate = is_settled ? likeliest(diagnosis) : NULL;
    diagnosis->named = candidate ? candidate->bug : NULL;
}
