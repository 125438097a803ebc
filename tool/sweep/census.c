#include "tool/sweep/sweep.h"

#include <string.h>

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
    struct sweep_finding *place = census->findings;
    struct sweep_finding *end = place + census->finding_count;
    while (place < end && strcmp(place->signature, signature) < 0)
        place++;
    if (place < end && strcmp(place->signature, signature) == 0) {
        place->number = number < place->number ? number : place->number;
    } else if (census->finding_count < SWEEP_FINDINGS_MAX) {
        memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
        snprintf(place->signature, sizeof place->signature, "%s", signature);
        place->number = number;
        census->finding_count++;
    }
}

void census_add(struct census *census, const struct census *more) {
    census->boards += more->boards;
    census->disagreements += more->disagreements;
    for (int bin = 0; bin < ANSWER_BINS; bin++)
        census->answers[bin] += more->answers[bin];
    note_hardest(census, more->hardest, more->longest);
    for (int i = 0; i < more->finding_count; i++)
        census_note_finding(census, more->findings[i].signature, more->findings[i].number);
}
