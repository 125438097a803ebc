// Faults that give no wrong number, to prove that a campaign notices those too.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum drill { NO_DRILL, DRILL_OVERFLOW, DRILL_UNDEFINED, DRILL_CRASH, DRILL_HANG, DRILLS };

static inline enum drill drill_named(const char *name) {
    static const char *const names[DRILLS] = {"", "drill-overflow", "drill-undefined",
                                              "drill-crash", "drill-hang"};
    for (int drill = DRILL_OVERFLOW; drill < DRILLS; drill++)
        if (strcmp(names[drill], name) == 0)
            return (enum drill)drill;
    return NO_DRILL;
}

// Commits the fault on a board with this answer, if the answer is the one that sets drills off.
void run_drill(enum drill drill, int answer);
