// Before and after: how much more time one row takes than another, and how sure that is.
#pragma once

#include "tool/bench/table.h"

// In percent: the 95% confidence interval, and the estimate inside it. Below 0 is faster.
struct difference {
    char *title;   // of the row
    char *against; // in words
    double low, middle, high;
};

GArray *differences_new(void);

// Each chosen solver against the first, round by round.
void compare_with_first(const struct table *table, GArray *differences);

// An earlier run's --json.
json_t *load_baseline(const char *path, GError **error);
// Each solver under test against its own row there. Both are taken relative to their run's
// yardstick, so that the two machines may differ in speed. A chosen solver that has no row there is
// an error.
bool compare_with_baseline(const struct table *table, const json_t *baseline, const char *path,
                           GArray *differences, GError **error);
