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
    // For a function: the boards that its process gets before each one, or NULL.
    const GPtrArray *earlier;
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
    double seconds;                                // that the plain run took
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
    // A function may get many boards in one process. Any that does not pass there is run alone.
    bool may_share_process;
    // Told of a board that failed after these others but passes alone, or NULL. A busy machine can
    // explain a time-out, so that is not certain. False to hear no more.
    bool (*take_history)(void *context, const ts_board *board, const GPtrArray *earlier,
                         enum build build, bool is_certain);
};

// False on an error. `take` may change the queue's last build for the boards to come.
bool run_queue(const struct runner *runner, const struct queue *queue);

// The parts of that: a process for each board, in runner.c, and one for many, in stream.c.
bool run_each_alone(const struct runner *runner, const struct queue *queue);
struct attempt_files {
    int in, out, err;
};
bool start_program(const struct runner *runner, enum build build, bool doubles_time,
                   const char *input, struct attempt_files *files, struct process *process);
void close_files(struct attempt_files *files);
// Cuts a caller's line before its time, which it returns.
double take_time_off(char *line);
struct limits limits_of(const struct runner *runner, enum build build);
