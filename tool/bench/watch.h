// Runs one workload in a process of its own, and turns a wrong answer, a crash or a hang there into
// a saved board.
#pragma once

#include "tool/bench/measure.h"

struct bench_finding {
    char *stem; // under findings/ in the current folder
    const char *kind;
    char *flags; // for `replay`
};

// Fills in the table, whose puzzle and rounds are set. It has no rows if there is a finding, or no
// board that the solvers take.
bool run_workload(struct table *table, const struct subject *subject,
                  const struct workload_source *source, struct bench_finding *finding,
                  GError **error);
