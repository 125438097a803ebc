// What some of a sweep's boards gave. Where boards tie, the lowest number is kept, so a census does
// not depend on how the boards were shared out.
#pragma once

#include "fuzz/answer.h"
#include "tool/base/json.h"

struct census {
    uint64_t boards, disagreements;
    uint64_t answers[ANSWER_BINS];
    int longest; // NO_WIN if no board can be won
    uint64_t hardest;
    json_t *findings; // the number of the first board of each kind, by signature
};

struct census census_new(void);
void census_free(struct census *census);

void census_count(struct census *census, uint64_t number, int answer);
// Returns whether it is the first of its kind.
bool census_note_finding(struct census *census, const char *signature, uint64_t number);
void census_add(struct census *census, const struct census *more);

static inline bool census_has_finding(const struct census *census) {
    return census->disagreements > 0 || json_object_size(census->findings) > 0;
}
