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

bool census_note_finding(struct census *census, const char *signature, uint64_t number) {
    const json_t *known = json_object_get(census->findings, signature);
    bool is_first = !known;
    if (is_first || number < (uint64_t)json_integer_value(known))
        json_object_set_new(census->findings, signature, json_integer((json_int_t)number));
    return is_first;
}

void census_credit(struct census *census, const char *build, uint64_t boards) {
    if (boards > 0)
        json_object_set_new(
            census->builds, build,
            json_integer(number_in_json(census->builds, build) + (json_int_t)boards));
}

void census_add(struct census *census, const struct census *more) {
    census->boards += more->boards;
    census->disagreements += more->disagreements;
    for (int bin = 0; bin < ANSWER_BINS; bin++)
        census->answers[bin] += more->answers[bin];
    merge_asked(census->asked, more->asked, false);
    note_hardest(census, more->hardest, more->longest);
    const char *build;
    const char *signature;
    json_t *number;
    json_object_foreach (more->builds, build, number)
        census_credit(census, build, (uint64_t)json_integer_value(number));
    json_object_foreach (more->findings, signature, number) {
        census_note_finding(census, signature, (uint64_t)json_integer_value(number));
    }
}
