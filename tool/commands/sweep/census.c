#include "tool/commands/sweep/sweep.h"

struct census census_new(void) {
    return (struct census){.longest = NO_WIN,
                           .asked = json_object(),
                           .builds = json_object(),
                           .findings = json_object()};
}

void census_free(struct census *census) {
    json_decref(census->asked);
    json_decref(census->builds);
    json_decref(census->findings);
}

static void note_hardest(struct census *census, uint64_t number, int answer) {
    if (answer > census->longest || (answer == census->longest && number < census->hardest)) {
        census->longest = answer;
        census->hardest = number;
    }
}

void census_count(struct census *census, uint64_t number, int answer) {
    census->boards++;
    census->answers[answer_bin(answer)]++;
    note_hardest(census, number, answer);
}

void census_note_finding(struct census *census, const char *signature, uint64_t number) {
    if (!json_object_get(census->findings, signature) ||
        number < number_in_json(census->findings, signature))
        set_number(census->findings, signature, number);
}

void census_credit(struct census *census, const char *build, uint64_t boards) {
    if (boards > 0)
        set_number(census->builds, build, number_in_json(census->builds, build) + boards);
}

void census_add(struct census *census, const struct census *more) {
    census->boards += more->boards;
    census->disagreements += more->disagreements;
    for (int bin = 0; bin < ANSWER_BINS; bin++)
        census->answers[bin] += more->answers[bin];
    merge_asked(census->asked, more->asked, false);
    note_hardest(census, more->hardest, more->longest);
    FOR_EACH_KEY (build, boards, more->builds)
        census_credit(census, build, (uint64_t)json_integer_value(boards));
    FOR_EACH_KEY (signature, number, more->findings)
        census_note_finding(census, signature, (uint64_t)json_integer_value(number));
}
