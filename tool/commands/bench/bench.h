// The benchmark: every solver on the same boards, in interleaved rounds.
#pragma once

#include "tool/runner/driver_run.h"

#include <semaphore.h>

enum { WORKLOAD_BOARDS = 20480, ROUNDS_MAX = 200, ROWS_MAX = CALL_KINDS * SOLVERS_MAX + 16 };

// One of the puzzle's own workloads, or boards to start from.
struct workload_source {
    const struct puzzle *puzzle;
    const char *name;
    const struct workload *workload; // or NULL
    GPtrArray *boards;               // of a file or the corpus, or NULL
    bool has_walks;                  // from those boards, to others with the same answers
};

// The names of its workloads, and "corpus". Adds those that the list lacks.
void list_workloads(const struct puzzle *puzzle, GPtrArray *names);
// NULL if the puzzle has no such workload, or no boards for it.
struct workload_source *find_workload(const struct puzzle *puzzle, const char *name);
// Its boards, shuffled, the same on every machine.
GPtrArray *make_workload(const struct workload_source *source, struct solver *fast,
                         bool only_legal);

// A workload as it is timed.
struct timed_boards {
    GPtrArray *boards;
    GArray *answers; // of int
    GArray *costs;   // of double: for each place, the share of the whole work that lies before it
    int most_work;   // of one board
};

// Makes them in a driver, since `fast` may fail meanwhile. `part` has that solver.
struct driver_run *make_timed_boards(const struct selection *part,
                                     const struct workload_source *source, bool only_legal,
                                     struct timed_boards *made);
void timed_boards_free(struct timed_boards *made);

// One solver, timed in one kind of call.
struct row {
    char name[SOLVER_NAME_SIZE + 32];
    int part;  // of the table
    int place; // in that part, or one of the three below
    enum call_kind call_kind;
    int threads;
    bool is_chosen; // it is of a --solver, or of its base
    // If set, it is timed on just the boards that this baseline can do. The row after such a
    // baseline's is `textbook` on the same boards, and is not shown.
    int boards_of;
    size_t taken;            // boards that it can be timed on
    size_t slice, passes;    // a round goes over so many of them, so many times
    size_t verified;         // boards on which its answer was held to `textbook`'s
    double real[ROUNDS_MAX]; // nanoseconds a board
    double cpu[ROUNDS_MAX];  // the same, over all threads
    double over_textbook;    // the speed-up of its median
};

enum { REF_ROW = -1, LITERAL_ROW = -2, TEXTBOOK_ROW = -3 };
#define TEXTBOOK "textbook"

// One workload's results, in memory that the drivers share. Each part of the solvers has a driver
// of its own, and they take turns: see timing.c. One whose solver leaks is started afresh, and goes
// on from the counts here.
struct table {
    const struct selection *selection;
    const struct puzzle *puzzle;
    const char *workload;
    const char *hash;                // of its boards' text
    const struct timed_boards *made; // while it is timed
    size_t boards;
    int rounds;
    double profile_seconds; // if not 0, the chosen solvers only run for so long
    double profiled_seconds;

    int part_count;
    struct timed_part {
        struct table *table;
        const struct selection *selection; // the first has twinsolve's own solvers
        const struct source *source;       // or NULL
        size_t checked;                    // boards, by the whole check
        double check_seconds;
        volatile pid_t process;
        sem_t turn;
    } parts[SOLVERS_MAX];
    _Atomic int step;

    int row_count;
    struct row rows[ROWS_MAX];
};

int place_of_fast(const struct selection *part);
void plan_rows(struct table *table);
driver_work time_rows;                            // whose context is a part of the table
size_t boards_checked(const struct table *table); // of every part
void work_out_ratios(struct table *table);

static inline bool is_shown(const struct row *row) {
    return row->taken > 0 && !(row->place == TEXTBOOK_ROW && row->boards_of);
}

// Of its solver.
static inline bool is_first_row(const struct table *table, const struct row *row) {
    return row == table->rows || row[-1].place != row->place || row[-1].part != row->part;
}

static inline bool is_base_row(const struct table *table, const struct row *row) {
    return table->parts[row->part].source && table->parts[row->part].source->successor;
}

const struct row *row_named(const struct table *table, const char *name); // or NULL
const char *table_title(const struct table *table);                       // PUZZLE/WORKLOAD
const char *row_title(const struct table *table, const char *name);       // PUZZLE/WORKLOAD/NAME
// CPU time, which a busy machine hardly changes. Only threads, which are there to save wall time,
// go by that.
double row_time(const struct row *row, int rounds);
double row_spread(const struct row *row, int rounds); // half the range between the quartiles

#define BENCH_MARK "\"executable\": \"twinsolve bench\""
// The JSON that Google Benchmark's tools read.
char *benchmark_json(const GPtrArray *tables);

// Whether a baseline was timed on the table's boards.
enum sameness { SAME_BOARDS, OTHER_BOARDS, UNKNOWN_BOARDS };
enum sameness boards_of_baseline(const json_t *baseline, const struct table *table);
const char *hash_of_boards(const GPtrArray *boards);

// What a row is compared with, and what it must reach.
struct gates {
    const char *baseline_path;
    json_t *baseline; // an earlier run's --json, or NULL
    bool has_bases;
    double min_speedup, max_slowdown; // 0 and a negative number are no gate
};

// How much more time one row takes than another, as the logarithm of their ratio.
struct difference {
    const char *against;       // in words; NULL if the row is compared with none
    double mean, margin;       // of the 95% confidence interval
    double bias;               // the part of the margin that more rounds would not shrink
    const char *lacking;       // why it is not compared, if it should be, or NULL
    const struct error *error; // if that leaves the benchmark with nothing to say
};

json_t *load_baseline(const char *path);
struct difference compare_row(const struct table *table, const struct row *row,
                              const struct gates *gates);

// The widest margin, in percent, of the rows that --max-slowdown cannot judge: the limit lies
// inside the interval, and is less than the margin. 0 if there are none.
double unresolved_margin(const struct table *table, const struct gates *gates, bool *needs_rounds);

// Prints the one table, and the overall figures under it. Adds a line to `broken_gates` for each
// row that misses a gate. Returns how many rows were compared with another. If one that must be
// cannot, the table is still whole, and *unmet says why.
int print_benchmark(FILE *out, const GPtrArray *tables, const struct gates *gates,
                    GPtrArray *broken_gates, const struct error **unmet);
