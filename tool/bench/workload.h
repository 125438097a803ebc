// The boards that the benchmark times.
#pragma once

#include "tool/bench/arena.h"
#include "tool/checking/subject.h"

// One of the puzzle's own workloads, or boards to start from.
struct workload_source {
    const char *name;
    const struct workload *workload; // or NULL
    GPtrArray *boards;               // of a file or the corpus, or NULL
    bool wanders;                    // from those boards, to others with the same answers
};

// Fills the arena with boards that the subject takes, shuffled, the same on every machine.
void fill_arena(struct arena *arena, const struct workload_source *source,
                const struct subject *subject, const struct solver *fast);
