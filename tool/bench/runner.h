// One solver, set up to run over a list of boards.
#pragma once

#include "tool/bench/bench.h"

enum way { BY_REF, BY_LITERAL, BY_TEXTBOOK, ONE_BY_ONE, WITH_PLAY, IN_BATCH };

struct runner {
    const struct puzzle *puzzle;
    enum way way;
    int threads;               // each has a workspace, and its share of the boards
    ts_workspace **workspaces; // NULL for a solver outside the library's workspaces
    const ts_board *const *boards;
    size_t count;
    size_t passes; // over the boards, in one round
};

bool runner_open(struct runner *runner, const char *solver, struct trouble *trouble);
void runner_close(struct runner *runner);

// Solves the first `count` boards `passes` times, and sets the moves of their results.
void runner_run(const struct runner *runner, size_t count, size_t passes, ts_result *results);
