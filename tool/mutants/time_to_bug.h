// How soon a planted bug is found from an empty corpus, on one core.
#pragma once

#include "tool/fuzz/engines.h"

// Both are infinite if the bug was not found.
struct hunt {
    double seconds; // from the engine's start
    double executions;
};

bool hunt_with_engine(const struct launch *launch, double most_seconds, struct hunt *hunt,
                      struct trouble *trouble);

// The baseline: uniformly random legal boards, with no engine and no sanitizer.
enum { UNIFORM_BOARDS_MAX = 1000000 };
bool hunt_uniformly(const struct launch *launch, double most_seconds, struct hunt *hunt,
                    uint64_t *boards_tried, struct trouble *trouble);
