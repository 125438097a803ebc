// How a campaign talks to the harness inside an engine.
#pragma once

#include "fuzz/boards/answer.h"
#include "fuzz/boards/archive.h"
#include "fuzz/solvers/activity.h"

#include <fcntl.h>
#include <sys/mman.h>

// The solvers under test, one on each line: see checker_new().
#define ENV_SOLVER "TWINSOLVE_SOLVER"
// A file that holds a struct counters.
#define ENV_COUNTERS "TWINSOLVE_COUNTERS"
// A folder for the boards of disagreements, and of executions that never returned.
#define ENV_PENDING "TWINSOLVE_PENDING"
// Where the user gave the command. An engine has a folder of its own, and a solver may open files.
#define ENV_FOLDER "TWINSOLVE_FOLDER"
// If set, the engine carries on after a disagreement.
#define ENV_KEEP_GOING "TWINSOLVE_KEEP_GOING"

// A pending failure's file name. The numbers are the range of executions that its process made, its
// own last.
#define PENDING_NAME "failure-%" PRIu64 "-%" PRIu64

enum { SIGNATURE_BINS = 64, HISTORY_BOARDS = 1 << 19, HISTORY_BYTES = 32 << 20 };

// Mapped by both sides, so the counts are the harness's own, and true even after a SIGKILL.
// An activity record follows it, then the history, which is a ring of the latest boards, and the
// archive.
struct counters {
    alignas(64) volatile uint64_t executions;
    uint64_t process_start;    // the executions before this process's first: AFL++ starts many
    volatile bool is_checking; // the last execution has not returned
    uint64_t answers[ANSWER_BINS];
    uint64_t first_disagreement; // the execution that met it, or 0
    struct {
        uint64_t signature, count;
    } disagreements[SIGNATURE_BINS]; // in the order met
    uint64_t deaths;
    // In bytes that the ring has ever taken: where each of the latest boards starts, and its end.
    uint64_t history_starts[HISTORY_BOARDS], history_end;
};

static inline size_t history_size(const struct rules *rules) {
    return HISTORY_BYTES + rules->board_size; // the last board may run past the end
}

static inline size_t counters_size(const struct rules *rules) {
    return sizeof(struct counters) + activity_size(rules) + history_size(rules) +
           archive_size(rules);
}

// The campaign's file that this variable names, or with no campaign, this process's own memory.
// Ends the process if it cannot.
static inline void *map_shared(const char *variable, size_t size) {
    const char *path = getenv(variable);
    int fd = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    int flags = path ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS;
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, fd, 0);
    if (memory == MAP_FAILED) {
        perror("twinsolve harness: cannot map the counters");
        _exit(EXIT_CANNOT_RUN);
    }
    if (path)
        close(fd);
    return memory;
}

static inline struct counters *map_counters(const struct rules *rules) {
    return map_shared(ENV_COUNTERS, counters_size(rules));
}

// With no campaign, a harness and its mutator each have their own.
static inline struct archive *counters_archive(struct counters *counters,
                                               const struct puzzle *puzzle) {
    char *end = (char *)counters + counters_size(puzzle->rules);
    return (struct archive *)(end - archive_size(puzzle->rules));
}

static inline struct activity *counters_activity(struct counters *counters) {
    return (struct activity *)(counters + 1);
}

// The board of this execution, counted from 0.
static inline ts_board *history_board(struct counters *counters, const struct rules *rules,
                                      uint64_t execution) {
    char *history = (char *)counters_activity(counters) + activity_size(rules);
    return (ts_board *)(history +
                        counters->history_starts[execution % HISTORY_BOARDS] % HISTORY_BYTES);
}

// As that of the next execution.
static inline void add_to_history(struct counters *counters, const ts_board *board) {
    counters->history_starts[counters->executions % HISTORY_BOARDS] = counters->history_end;
    counters->history_end += board_bytes(board);
    board_copy(history_board(counters, rules_of(board), counters->executions), board);
}

// With a margin, since an engine that is still at work writes over the oldest meanwhile.
static inline bool is_in_history(const struct counters *counters, uint64_t execution) {
    return counters->executions - execution < HISTORY_BOARDS / 8 * 7 &&
           counters->history_end - counters->history_starts[execution % HISTORY_BOARDS] <
               HISTORY_BYTES / 8 * 7;
}
