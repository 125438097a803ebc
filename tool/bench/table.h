// The benchmark's results: every solver on the same boards, in interleaved rounds.
#pragma once

#include "fuzz/solver.h"
#include "tool/base/json.h"

enum { ROUNDS_MAX = 200 };

struct row {
    char solver[SOLVER_NAME_SIZE + 32];
    char lacks[16];     // if set, the row was skipped for want of this CPU feature
    bool is_chosen;     // the first row of a --solver
    bool is_under_test; // it is no baseline, and runs on one thread
    int threads;
    size_t boards;                   // timed in each round; fewer than the workload's is a sample
    int most_moves;                  // if not 0, only boards won within this many moves were timed
    size_t solves;                   // in each round
    double real[ROUNDS_MAX];         // nanoseconds a board
    double cpu[ROUNDS_MAX];          // the same, over all threads
    double over_ref, over_yardstick; // speed-ups of the median
};

// One workload's results.
struct table {
    const struct puzzle *puzzle;
    const char *workload;
    int rounds;
    size_t boards;
    size_t checked; // by the whole check; on the rest, every solver gave the yardstick's answer
    GArray *rows;
};

// The solver that the others are measured by: `textbook`, if the puzzle has one.
static inline const char *yardstick_of(const struct puzzle *puzzle) {
    return puzzle->textbook ? "textbook" : "ref";
}

static inline struct row *row_at(const struct table *table, size_t index) {
    return &g_array_index(table->rows, struct row, index);
}

const struct row *row_named(const struct table *table, const char *solver); // or NULL
char *row_title(const struct table *table, const char *solver); // PUZZLE/WORKLOAD/SOLVER

// CPU time, which a busy machine hardly changes. Only threads, which are there to save wall time,
// go by that.
double row_time(const struct row *row, int rounds);
double row_spread(const struct row *row,
                  int rounds); // half the range between the quartiles, over the median

#define BENCH_MARK "\"executable\": \"twinsolve bench\""
// The JSON that Google Benchmark's tools read.
char *benchmark_json(const GArray *tables);
