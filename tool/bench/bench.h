// The benchmark: every solver on the same boards, in interleaved rounds.
#pragma once

#include "api/twinsolve.h"
#include "fuzz/puzzle.h"
#include "tool/base/memory.h"
#include "tool/base/statistics.h"

enum { ROUNDS = 9, WORKLOAD_BOARDS = 20480, ROWS_MAX = 40 };

struct boards {
    ts_board *items;
    size_t count;
};

struct row {
    char solver[32];
    const char *lacks; // if set, the row was skipped for want of this CPU feature
    int threads;
    size_t boards;       // timed in each round; fewer than the workload's is a sample
    int most_moves;      // if not 0, only boards won within this many moves were timed
    size_t solves;       // in each round
    double real[ROUNDS]; // nanoseconds a board
    double cpu[ROUNDS];  // the same, over all threads
    double over_ref;     // speed-ups of the median
    double over_textbook;
};

// One workload's results.
struct table {
    const struct puzzle *puzzle;
    const char *workload;
    size_t boards;
    size_t checked; // by the whole check; on the rest, every solver gave textbook's answer
    struct row rows[ROWS_MAX];
    int row_count;
    char *disagreement; // if set, nothing was timed
};

// Distinct boards, the same on every machine.
void draw_workload(const struct puzzle *puzzle, const struct workload *workload, ts_workspace *fast,
                   struct boards *boards);
// The corpus, and boards a few edits away that have the same answers.
bool draw_corpus_workload(const struct puzzle *puzzle, ts_workspace *fast, struct boards *boards,
                          struct trouble *trouble);
// Every board of a file. Sets *puzzle if it is NULL.
bool read_workload(const char *path, const struct puzzle **puzzle, struct boards *boards,
                   struct trouble *trouble);

// Shuffles the boards, checks the answers, and times. Needs table->puzzle.
bool measure(struct table *table, struct boards *boards, struct trouble *trouble);

double spread(const struct row *row); // half the range between the quartiles, over the median
const struct row *row_named(const struct table *table, const char *solver);

#define BENCH_MARK "\"executable\": \"twinsolve bench\""
void print_benchmark_json(FILE *out, const struct table *tables, size_t count);
