// The benchmark: every solver on the same boards, in interleaved rounds.
#pragma once

#include "tool/checking/driver_run.h"

enum { WORKLOAD_BOARDS = 20480, ROUNDS_MAX = 200, ROWS_MAX = WAYS * SOLVERS_MAX + 16 };

// One of the puzzle's own workloads, or boards to start from.
struct workload_source {
    const char *name;
    const struct workload *workload; // or NULL
    GPtrArray *boards;               // of a file or the corpus, or NULL
    bool wanders;                    // from those boards, to others with the same answers
};

// The names of its workloads, "corpus" among them if it can have one. Adds those that it lacks.
void list_workloads(const struct puzzle *puzzle, GPtrArray *names);
// False, with no error, if the puzzle has no such workload, or no boards for it.
bool find_workload(const struct puzzle *puzzle, const char *name, struct workload_source *source,
                   GError **error);
size_t workload_capacity(const struct workload_source *source, const struct rules *rules);
// Fills an array of that many with boards, shuffled, the same on every machine. Returns how many.
size_t make_workload(void *boards, const struct workload_source *source, struct solver *fast,
                     bool only_legal);

// One solver, timed in one way.
struct row {
    char name[SOLVER_NAME_SIZE + 32];
    int solver_length; // of the start of its name, which is its solver's
    int place;         // in the selection, or one of the three below
    enum way way;
    int threads;
    bool is_chosen; // it is of a --solver, or of its base
    // If set, it is timed on just the boards that this baseline can do. The row after such a
    // baseline's is the yardstick on the same boards, and is not shown.
    int boards_of;
    size_t taken;            // boards that it can be timed on
    size_t slice, passes;    // a round goes over so many of them, so many times
    size_t verified;         // boards on which its answer was held to the yardstick's
    double real[ROUNDS_MAX]; // nanoseconds a board
    double cpu[ROUNDS_MAX];  // the same, over all threads
    double over_yardstick;   // the speed-up of its median
};

enum { REF_ROW = -1, LITERAL_ROW = -2, YARDSTICK_ROW = -3 };
#define YARDSTICK "textbook"

// One workload's results. It is shared with the driver, which fills it in. A driver whose solver
// leaks is started afresh, and goes on from the counts here.
struct table {
    const struct selection *selection;
    const struct puzzle *puzzle;
    const struct workload_source *source; // while it is timed
    const char *workload;
    int rounds;
    double profile_seconds; // if not 0, the chosen solvers only run for so long
    int fast_place;         // of the solver that makes the boards

    size_t boards;
    size_t checked; // by the whole check
    int row_count;
    struct row rows[ROWS_MAX];

    bool is_made;
    size_t answered;
    int calibrated, turns;
    double check_seconds, profiled_seconds;
};

// Lists its rows. The solvers before `chosen` in the selection are the user's.
void plan_rows(struct table *table, guint chosen);
driver_work time_rows; // whose context is the table
void work_out_ratios(struct table *table);

static inline bool is_shown(const struct row *row) {
    return row->taken > 0 && !(row->place == YARDSTICK_ROW && row->boards_of);
}

// Of its solver.
static inline bool is_first_row(const struct table *table, const struct row *row) {
    return row == table->rows || row[-1].place != row->place;
}

const struct row *row_named(const struct table *table, const char *name); // or NULL
char *row_title(const struct table *table, const char *name);             // PUZZLE/WORKLOAD/NAME
// CPU time, which a busy machine hardly changes. Only threads, which are there to save wall time,
// go by that.
double row_time(const struct row *row, int rounds);
double row_spread(const struct row *row, int rounds); // half the range between the quartiles

#define BENCH_MARK "\"executable\": \"twinsolve bench\""
// The JSON that Google Benchmark's tools read.
char *benchmark_json(const GPtrArray *tables);

// What a row is compared with, and what it must reach.
struct gates {
    const char *baseline_path;
    json_t *baseline; // an earlier run's --json, or NULL
    bool has_bases;
    double min_speedup, max_slowdown; // 0 and a negative number are no gate
};

// How much more time one row takes than another, as the logarithm of their ratio.
struct difference {
    const char *against; // in words; NULL if the row is compared with none
    double mean, margin; // of the 95% confidence interval
    double bias;         // the part of the margin that more rounds would not shrink
};

json_t *load_baseline(const char *path, GError **error);
struct difference compare_row(const struct table *table, const struct row *row,
                              const struct gates *gates, GError **error);

// Prints the one table, and the overall figures under it. Adds a line to `broken_gates` for each
// row that misses a gate. Returns how many rows were compared with another.
int print_benchmark(FILE *out, const GPtrArray *tables, const struct gates *gates,
                    GPtrArray *broken_gates, GError **error);
