// What a campaign's record means, in words.
#pragma once

#include "tool/commands/fuzz/record.h"

const char *longest_in_words(int longest); // the last bin holds every longer answer too

// Each gives a sentence, or NULL if the puzzle has nothing to tell.
const char *advice_on_running_longer(const struct record *record, const struct puzzle *puzzle,
                                     double *quiet_seconds);
const char *describe_last_check(const struct record *record, const struct puzzle *puzzle);
const char *describe_over_budget(const struct record *record, const struct puzzle *puzzle);
