// How far some boards have gone, beside how far a board may. A pass reports it, since a solver is
// known to be right only that far.
#pragma once

#include "puzzles/board.h"

enum { REACH_SIZES = 8, SIZE_NAME_BYTES = 24 };

// It starts as zeros, and has no pointers.
struct reach {
    int longest; // of the answers
    int count;
    struct reached_size {
        char name[SIZE_NAME_BYTES];
        int value, most;
    } sizes[REACH_SIZES];
};

// A bound may depend on other sizes, so the largest that any board had is kept.
static inline void reach_note(struct reach *reach, const char *name, int value, int most) {
    struct reached_size *size = reach->sizes;
    while (size < reach->sizes + reach->count &&
           strncmp(size->name, name, SIZE_NAME_BYTES - 1) != 0)
        size++;
    if (size == reach->sizes + REACH_SIZES)
        return;
    if (size == reach->sizes + reach->count) {
        *size = (struct reached_size){.value = value, .most = most};
        strncat(size->name, name, SIZE_NAME_BYTES - 1);
        reach->count++;
    }
    size->value = larger(size->value, value);
    size->most = larger(size->most, most);
}
