// What goes in and out of the search that derived.h adds to a module of rules.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TS_MOST_POSITIONS = 1 << 25, TS_MOST_COST = 255, TS_MOST_ANSWER = 2000000000 };

enum ts_obstacle {
    TS_TOO_MANY_POSITIONS,
    TS_TOO_MUCH_MEMORY,
    TS_TOO_LARGE_AN_ANSWER,
    TS_BAD_OUTCOME,
    TS_BAD_COST,
    TS_BAD_START_COUNT,
};

struct ts_puzzle;

struct ts_search {
    const struct ts_puzzle *board;
    char *play;              // NULL, or room for TS_MOST_POSITIONS moves and a NUL
    uint32_t most_positions; // its budget
    void (*give_up)(enum ts_obstacle obstacle, int value); // it does not return

    // For the guard against rules that crash or hang.
    const char *volatile *function;       // gets the name of the one that runs
    volatile unsigned long long progress; // changes while all is well

    bool is_over_budget; // and then it has no answer
    int answer;
    int start;                     // of the play, or -1 if no play wins
    int positions, levels, widest; // that the search met; the last is of one level
};
