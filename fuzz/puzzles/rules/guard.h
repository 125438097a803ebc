// A crash or a hang in the user's code is a fault of the rules, and of no solver, in whichever
// process it happens.
#pragma once

#include "fast/derived/search.h"
#include "fuzz/puzzles/rules/load.h"

extern struct guard {
    const char *volatile function; // of the user's, while it runs
    const ts_board *volatile board;
    volatile int line;       // of the format's latest call
    volatile unsigned steps; // grows while all is well
    struct ts_search search; // whose progress counts too
    volatile bool is_in_fast;
    void (*on_fault)(const char *text); // see load_rules_module()
} guard;

void enter_rules(const char *function, const ts_board *board); // which may be NULL

static inline void leave_rules(void) {
    guard.function = NULL;
}

// `line` is that of the rules' file, or 0. The current board is added.
[[noreturn, gnu::format(printf, 2, 3)]] void rules_fault(int line, const char *format, ...);
