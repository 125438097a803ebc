// The benchmark's own process: it makes a workload, checks the answers, and times each solver.
#pragma once

#include "tool/bench/table.h"
#include "tool/bench/workload.h"

struct measuring {
    const struct subject *subject;
    const struct puzzle *puzzle;
    const struct workload_source *source;
    int rounds;
    struct arena *arena;
};

// Takes a struct measuring, and writes each struct row to standard output. If a solver is wrong it
// returns EXIT_FINDING, with that solver and the board in the arena.
int measure(void *context);
