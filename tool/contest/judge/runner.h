// Runs a program on boards, several at once, and grades each run.
#pragma once

#include "tool/contest/judge/grade.h"
#include "tool/contest/judge/program.h"

enum { EXCERPT_MAX = 4096, ERROR_LINES = 14 };

struct runner {
    const struct puzzle *puzzle;
    const struct problem *problem;
    const struct program *program;
    int jobs;
    bool names_lines; // in a sanitizer's report, which is slow
};

// What a program did on one board.
struct trial {
    ts_board *board;
    GPtrArray *earlier; // boards that its process gets first, or NULL: other cases, or other calls
    int answer;         // with no limit
    enum build build;
    bool is_sanitized; // a sanitized run came to an end or to a report
    bool has_read_input;
    struct reading reading;
    struct ending ending;
    double seconds;                                // that the plain run took
    char output[EXCERPT_MAX], errors[EXCERPT_MAX]; // the relevant part of each
    size_t output_size;
};

void trial_copy(struct trial *to, const struct trial *from); // frees the boards that `to` had
void trial_clear(struct trial *trial);
#define AUTO_TRIAL __attribute__((cleanup(trial_clear))) struct trial
static inline bool misses_a_file(const struct trial *trial) {
    return matches("No such file|NoSuchFile|ENOENT", trial->errors);
}

GPtrArray *boards_of_trial(const struct trial *trial); // in order; the list owns none

// Gives the boards in turn, and is told of each result in the same order.
struct queue {
    void *context;
    const ts_board *(*next)(void *context);                 // NULL when there is none
    bool (*take)(void *context, const struct trial *trial); // false to hear no more
    // `next` may set these. The boards that go before its own in the same process, or NULL; and
    // whether more are to be run, in each build, however late it is.
    const GPtrArray *earlier;
    bool is_due;
    // Each board gets the builds up to this one in turn, until one fails.
    enum build last_build;
    double last_start; // no run starts after this time
    double cut_off;    // runs that are still going then are stopped, and count for nothing
    // A run gets a little more time, so that a time-out shows again when the user tries it.
    bool allows_more_time;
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

// `take` may change the queue's last build for the boards to come.
void run_queue(const struct runner *runner, const struct queue *queue);

// The same for one board, with the queue's `earlier`, `last_build`, `cut_off` and
// `allows_more_time`. False if it was cut off. Otherwise `trial` gets the run.
bool run_board(const struct runner *runner, struct queue queue, const ts_board *board,
               struct trial *trial);

// The parts of that: a process for each board, in runner.c, and one for many, in stream.c.
void run_each_alone(const struct runner *runner, const struct queue *queue);
struct attempt_files {
    int in, out, err;
};
void start_program(const struct runner *runner, enum build build, double time_factor,
                   const char *input, struct attempt_files *files, struct process *process);
void close_files(struct attempt_files *files);
// Cuts a caller's line before its time, which it returns.
double take_time_off(char *line);
// The problem's limit, for this language. Machines differ, so a run is stopped only well past it.
enum { WELL_PAST = 2 };
enum { COSTLY_WORK = 100000 }; // of a board, of which a real test seldom holds many
double time_limit(const struct runner *runner);
struct limits limits_of(const struct runner *runner, enum build build); // at which a run is stopped
