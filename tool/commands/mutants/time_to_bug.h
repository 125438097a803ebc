// How soon a planted bug is found from an empty corpus, on one core.
#pragma once

#include "tool/commands/fuzz/engines.h"

// The first two are infinite if the bug was not found.
struct time_to_bug {
    double seconds; // from the engine's start
    double executions;
    uint64_t boards_tried; // only with no engine
};

enum { UNIFORM_BOARDS_MAX = 1000000 };

// With no engine in the launch it is the baseline: uniformly random legal boards, and no sanitizer.
bool measure_time_to_bug(const struct launch *launch, double most_seconds, struct time_to_bug *time,
                         GError **error);
