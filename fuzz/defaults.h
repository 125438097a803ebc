// What a puzzle gets for each optional part that it leaves out.
#pragma once

#include "fuzz/puzzle.h"

// The lists that a default has to be made for.
struct default_lists {
    struct problem problems[2];
    struct workload workloads[2];
};

void fill_in_defaults(struct puzzle *puzzle, struct default_lists *lists);
