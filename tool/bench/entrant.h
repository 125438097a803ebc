// One solver, set up to be timed in one way on a list of boards.
#pragma once

#include "fuzz/solver.h"
#include "tool/bench/arena.h"

enum way { ONE_BY_ONE, WITH_PLAY, IN_BATCH };

struct entrant {
    enum way way;
    int limit;
    int threads; // each has a solver, and its share of the boards
    struct solver *solvers;
    const ts_board *const *boards;
    size_t count;
    void **exported; // an outside solver's own form of each board, made before the clock starts
    size_t slice, passes; // a round goes over so many boards, so many times
};

// Needs all but `solvers` and `exported` set. It lasts as long as the process. False if memory runs
// out.
bool entrant_open(struct entrant *entrant, const struct solver *solver);
// Solves `count` boards from `first` on, and sets the moves of their results.
void entrant_run(const struct entrant *entrant, size_t first, size_t count, size_t passes,
                 ts_result *results, struct arena *arena);
