// Runs a program on boards, several at once, and grades each run.
#pragma once

#include "tool/base/process.h"
#include "tool/judge/grade.h"
#include "tool/judge/program.h"

enum { MEMORY_LIMIT_MB = 512, EXCERPT_MAX = 4096, ERROR_LINES = 14 };

struct court {
    const struct puzzle *puzzle;
    const struct problem *problem;
    const struct program *program;
    int jobs;
    bool names_lines; // in a sanitizer's report, which is slow
    struct trouble *trouble;
};

struct trial {
    ts_board board;
    int answer; // with no limit
    enum variant variant;
    bool is_done;
    bool is_sanitized; // a sanitized run came to an end or to a report
    struct reading reading;
    struct ending ending;
    char output[EXCERPT_MAX], errors[EXCERPT_MAX]; // the telling part of each
    size_t output_size;
    bool has_output; // the plain variant ran
};

// Gives the boards in turn, and is told of each result in the same order.
struct docket {
    void *context;
    bool (*next)(void *context, ts_board *board);           // false when there is none
    bool (*take)(void *context, const struct trial *trial); // false to hear no more
    // Each board gets these variants in turn, until one fails.
    enum variant first_variant, last_variant;
    double last_start; // no run starts after this time
    double cut_off;    // runs that are still going then are stopped, and count for nothing
};

// False on trouble.
bool hold_trials(const struct court *court, const struct docket *docket);

double time_allowed(const struct court *court, enum variant variant);
