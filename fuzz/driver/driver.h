// The driver runs the check on a list of boards, with no engine. A solver may crash or hang, so the
// driver is a process of its own, and the one that started it reports.
//
// Its standard input is a file to map, which holds a job. Its standard output gets a finding for
// each board that fails. The solvers are named in the environment, as for the harness.
#pragma once

#include "fuzz/driver/finding.h"

enum { BULK_BOARDS = 128 }; // so many boards in a row make a batch

// What is asked about each board.
enum check_mode {
    AS_REPLAY,
    AS_CAMPAIGN,
    AS_SWEEP,
    AS_BRIEF_SWEEP,
    AS_ANSWER,
    AS_WRAP_CHECK,
    AS_CALLS, // no board is checked: the calls of a history are made
    CHECK_MODES,
};

// In place of a board's answer, before it is checked: an earlier board of the job is the same.
enum { REPEATED_BOARD = INT_MIN };

// An activity record follows it, then an int for each board's answer, then where each board starts
// among the boards, then the boards, then the calls.
struct job {
    alignas(64) int puzzle; // its place
    size_t activity_size;
    enum check_mode mode;
    struct wrap_reach reach;
    uint64_t first, count; // it checks the boards, or makes the calls, from `first` up to `count`
    uint64_t board_count, boards_size; // that follow
    bool explains;                     // a finding gets its description, which takes more calls
    bool prints; // each board's output and a play, so that all of a user's rules are reached
    bool stops_at_first_failure;
    bool is_in_debugger; // a failure stops it there, and the solvers' output is left alone

    // In a sweep no boards follow. They are those of this size, from this number on.
    bool is_numbered;
    int size[2];
    uint64_t first_number;

    volatile uint64_t current; // the board that is being checked; for a batch, its last
    volatile bool has_started;
    struct call_log log;
};

static inline struct activity *job_activity(struct job *job) {
    return (struct activity *)(job + 1);
}

static inline int *job_answers(struct job *job) {
    return (int *)((char *)job_activity(job) + job->activity_size);
}

// The bytes before the boards. An even number of answers keeps those aligned.
static inline size_t job_head_size(const struct job *job) {
    return sizeof *job + job->activity_size + (job->count + job->count % 2) * sizeof(int);
}

static inline size_t job_size(const struct job *job) {
    return job_head_size(job) + job->board_count * sizeof(size_t) + job->boards_size +
           (job->mode == AS_CALLS ? job->count * sizeof(struct call) : 0);
}

static inline size_t *job_board_starts(struct job *job) {
    return (size_t *)((char *)job + job_head_size(job));
}

static inline ts_board *job_board(struct job *job, uint64_t index) {
    size_t *starts = job_board_starts(job);
    return (ts_board *)((char *)(starts + job->board_count) + starts[index]);
}

static inline struct call *job_calls(struct job *job) {
    return (struct call *)((char *)(job_board_starts(job) + job->board_count) + job->boards_size);
}

// The whole life of the driver's process. Returns its exit code. Once the solvers are loaded it
// calls `work`, if that is not NULL, in place of checking the boards.
typedef void driver_work(struct job *job, struct checker *checker, int records, void *context);
int run_driver(driver_work *work, void *context);

// Writes out the finding on the current board.
void report_failure(struct job *job, struct checker *checker, int records, const ts_board *board,
                    const struct verdict *verdict);
// The driver's usual work, on the boards from job->first to just before `end`. False if one fails.
bool check_boards(struct job *job, struct checker *checker, int records, uint64_t end);
