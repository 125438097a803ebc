// Line and branch coverage of the code under test.
#pragma once

#include "tool/runner/driver_run.h"

// Adds a part's line and branch coverage, by llvm-cov, to the puzzle's object in `all`. That has
// the totals and `files`, each with its lines that these boards never reach. If some cannot be
// measured, `unmeasured` says why.
void measure_coverage(json_t *all, const struct selection *part, const GPtrArray *boards);
const char *describe_coverage(const json_t *coverage); // the totals in a sentence
uint64_t unreached_lines(const json_t *coverage);
