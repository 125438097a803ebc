// Makes a board from nothing. Where a rule refuses a value, those before it are kept and that one
// is chosen again. A list ends where no more items fit.
#pragma once

#include "fuzz/puzzles/rules/style.h"

struct making {
    struct chooser *chooser;
    struct random *random;
    int most_values;    // or 0 for any number
    int patience;       // how often a rule may refuse at one place
    int64_t most_calls; // of the format, in all

    int64_t calls;
    int refusals;
    bool is_too_large;
    char rule[200]; // that refused last
    int rule_line;
};

bool make_board(struct making *making, ts_board *board); // a valid one, if it returns true
