#include "fuzz/engine/injected_faults.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>

enum { TRIGGER = 5 };

void run_drill(enum drill drill, int answer) {
    if (answer != TRIGGER)
        return;
    volatile int value = answer;
    if (drill == DRILL_OVERFLOW) {
        char *volatile bytes = malloc(TRIGGER);
        if (bytes)
            bytes[value] = 0;
        free(bytes);
    }
    if (drill == DRILL_UNDEFINED)
        value += INT_MAX;
    if (drill == DRILL_CRASH)
        raise(SIGABRT);
    while (drill == DRILL_HANG && value)
        continue;
}
