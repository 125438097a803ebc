// Runs a program on boards, several at once, and grades each run.
#pragma once

#include "tool/base/process.h"
#include "tool/judge/grade.h"
#include "tool/judge/program.h"

enum { EXCERPT_MAX = 4096, ERROR_LINES = 14 };

struct runner {
    const struct puzzle *puzzle;
    const struct problem *problem;
    const struct program *program;
    int jobs;
    bool names_lines; // in a sanitizer's report, which is slow
    GError **error;
};

// What a program did on one board.
struct trial {
    ts_board *board;
    int answer; // with no limit
    enum build build;
    bool is_sanitized; // a sanitized run came to an end or to a report
    bool has_read_input;
    struct reading reading;
    struct ending ending;
    char output[EXCERPT_MAX], errors[EXCERPT_MAX]; // the telling part of each
    size_t output_size;
};

void trial_copy(struct trial *to, const struct trial *from); // frees the board that `to` had

// Gives the boards in turn, and is told of each result in the same order.
struct queue {
    void *context;
    const ts_board *(*next)(void *context);                 // NULL when there is none
    bool (*take)(void *context, const struct trial *trial); // false to hear no more
    // Each board gets the builds up to this one in turn, until one fails.
    enum build last_build;
    double last_start; // no run starts after this time
    double cut_off;    // runs that are still going then are stopped, and count for nothing
    // A run gets twice the time, so that a time-out is well past the limit. Otherwise one is run
    // again, and counts only if it repeats.
    bool doubles_time;
    // Seconds. After them, sanitized runs get half of the time, so they cannot crowd out the
    // search.
    double sanitizer_head_start;
};

// False on an error. `take` may change the queue's last build for the boards to come.
bool run_queue(const struct runner *runner, const struct queue *queue);
struct limits limits_of(const struct runner *runner, enum build build);
