// The driver runs the check on a list of boards, with no engine. A solver may crash or hang, so the
// driver is a process of its own, and the one that started it reports.
//
// Its standard input is a file to map, which holds a job. Its standard output gets a record for
// each board that fails. The solvers are named in the environment, as for the harness.
#pragma once

#include "fuzz/check.h"

enum { BULK_BOARDS = 128 }; // so many boards in a row make a batch

// What is asked about each board. The last three are for the histories that release 1.1 stored.
enum routine {
    AS_REPLAY,
    AS_CAMPAIGN,
    AS_SWEEP,
    AS_BRIEF_SWEEP,
    AS_ANSWER,
    AS_WAIT, // for stamps to wrap
    AS_REPLAY_1_1,
    AS_CAMPAIGN_1_1,
    AS_SWEEP_1_1,
    ROUTINES,
};

// A heartbeat follows it, then an int for each board's answer, then the boards.
struct job {
    _Alignas(64) int puzzle; // its place in the registry
    enum routine routine;
    int only_period;       // of a wait, or 0 for all
    double spare_seconds;  // of a wait, for periods past the usual ones
    uint64_t first, count; // it checks the boards from `first` to just before `count`
    uint64_t explain_from; // an earlier board's failure gets no words, which would take more calls
    bool stops_at_first_failure;
    bool is_in_debugger; // a failure stops it there, and the solvers' output is left alone

    // In a sweep no boards follow. They are those of this size, from this number on.
    bool is_numbered;
    int size[2];
    uint64_t first_number;

    volatile uint64_t in_hand; // the board that is being checked; for a batch, its last
    volatile bool has_started;
};

// If `account_size` is not 0, the board that was asked about follows, and then that many bytes of
// text.
struct failure_record {
    uint64_t index;
    size_t account_size;
    int period;          // see struct verdict
    bool is_on_relative; // it takes another board than the one in hand
    char solver[SOLVER_NAME_SIZE];
    char signature[SIGNATURE_SIZE];
};

static inline struct heartbeat *job_heartbeat(struct job *job) {
    return (struct heartbeat *)(job + 1);
}

static inline int *job_answers(struct job *job) {
    return (int *)((char *)job_heartbeat(job) + heartbeat_size(puzzles[job->puzzle]->rules));
}

// The bytes before the boards. An even number of answers keeps those aligned.
static inline size_t job_head_size(const struct job *job) {
    return sizeof *job + heartbeat_size(puzzles[job->puzzle]->rules) +
           (job->count + job->count % 2) * sizeof(int);
}

static inline size_t job_size(const struct job *job) {
    return job_head_size(job) +
           (job->is_numbered ? 0 : job->count * puzzles[job->puzzle]->rules->board_size);
}

static inline ts_board *job_board(struct job *job, uint64_t index) {
    return board_in_array((char *)job + job_head_size(job), puzzles[job->puzzle]->rules, index);
}

// The whole life of the driver's process. Returns its exit code. Once the solvers are loaded it
// calls `work`, if that is not NULL, in place of checking the boards.
typedef void driver_work(struct job *job, struct checker *checker, int records, void *context);
int run_driver(driver_work *work, void *context);

// Writes the record of a failure on the board in hand.
void report_failure(struct job *job, struct checker *checker, int records, const ts_board *board,
                    const struct verdict *verdict);
// The driver's usual work, on the boards from job->first to just before `end`. False if one fails.
bool check_boards(struct job *job, struct checker *checker, int records, uint64_t end);
