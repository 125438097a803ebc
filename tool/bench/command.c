#include "tool/base/files.h"
#include "tool/bench/bench.h"
#include "tool/commands.h"

struct benchmark {
    struct {
        struct table *items;
        size_t count;
    } tables;
    ts_workspace *fast;
    bool disagreed;
    struct trouble trouble;
};

static void print_ratio(int width, double ratio) {
    printf("%*.*fx", width - 1, ratio < 0.1 ? 4 : ratio < 10 ? 2 : ratio < 100, ratio);
}

static void print_row(const struct table *table, const struct row *row) {
    printf("  %-22s", row->solver);
    if (row->lacks) {
        printf("skipped: this CPU lacks %s\n", row->lacks);
        return;
    }
    printf("%12.1f %6.1f%%", median(row->real, ROUNDS), 100 * spread(row));
    print_ratio(11, row->over_ref);
    print_ratio(13, row->over_textbook);
    if (row->boards < table->boards || row->most_moves)
        printf("  sample of %s", with_commas(row->boards).text);
    if (row->most_moves)
        printf(", won within %d", row->most_moves);
    putchar('\n');
}

static void print_table(const struct table *table) {
    printf("%s/%s: %s; answers match textbook's, and %s passed the whole check\n",
           table->puzzle->name, table->workload, counted(table->boards, "board").text,
           with_commas(table->checked).text);
    printf("  %-22s%12s %7s%11s%13s\n", "solver", "ns a board", "spread", "vs ref", "vs textbook");
    for (int i = 0; i < table->row_count; i++)
        print_row(table, &table->rows[i]);
    putchar('\n');
    fflush(stdout);
}

static bool run_workload(struct benchmark *benchmark, const struct puzzle *puzzle, const char *name,
                         struct boards *boards, bool is_drawn) {
    struct table table = {.puzzle = puzzle, .workload = name};
    bool ok = is_drawn && measure(&table, boards, &benchmark->trouble);
    free(boards->items);
    *boards = (struct boards){0};
    benchmark->disagreed = table.disagreement;
    if (table.disagreement) {
        printf("%s/%s: the solvers disagree, so nothing is timed.\n%s", puzzle->name, name,
               table.disagreement);
        free(table.disagreement);
    } else if (ok) {
        print_table(&table);
        *APPEND(&benchmark->tables) = table;
    }
    return ok && !benchmark->disagreed;
}

static bool run_puzzle(struct benchmark *benchmark, const struct puzzle *puzzle) {
    struct boards boards = {0};
    for (const struct workload *workload = puzzle->workloads; workload->name; workload++) {
        draw_workload(puzzle, workload, benchmark->fast, &boards);
        if (!run_workload(benchmark, puzzle, workload->name, &boards, true))
            return false;
    }
    bool is_drawn = draw_corpus_workload(puzzle, benchmark->fast, &boards, &benchmark->trouble);
    return run_workload(benchmark, puzzle, "corpus", &boards, is_drawn);
}

// Returns whether `fast` is at least `minimum` times `ref` on every workload.
static bool print_summary(const struct benchmark *benchmark, double minimum) {
    bool is_fast_enough = true;
    printf("%-20s%13s%13s%13s%19s\n", "Summary", "fast, ns", "vs ref", "vs textbook",
           "batch vs textbook");
    for (size_t i = 0; i < benchmark->tables.count; i++) {
        const struct table *table = &benchmark->tables.items[i];
        const struct row *fast = row_named(table, "fast");
        printf("%-20s%13.1f", path_of("%s/%s", table->puzzle->name, table->workload).text,
               median(fast->real, ROUNDS));
        print_ratio(13, fast->over_ref);
        print_ratio(13, fast->over_textbook);
        print_ratio(19, row_named(table, "fast-batch")->over_textbook);
        if (fast->over_ref < minimum)
            printf("  UNDER the minimum of %gx ref", minimum);
        putchar('\n');
        is_fast_enough &= fast->over_ref >= minimum;
    }
    return is_fast_enough;
}

int command_bench(int argc, char **argv) {
    const char *file = NULL;
    const char *json = NULL;
    double minimum = 0;
    const struct flag flags[] = {
        {"boards", "FILE", "time these boards instead of the built-in workloads", .text = &file},
        {"json", "FILE", "write the results as Google Benchmark's JSON", .text = &json},
        {"min-speedup", "X", "exit 1 if fast is under X times ref on any workload",
         .positive = &minimum},
        {0},
    };
    const struct usage usage = {
        .command = "bench",
        .operands = "[PUZZLE] [OPTION...]",
        .about = "Checks the solvers' answers, then times them side by side in nine interleaved\n"
                 "rounds. Times are medians; the spread is half the range between the quartiles.",
        .example = "twinsolve bench marbles --json bench.json --min-speedup 50",
        .most_operands = 1,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    const struct puzzle *only = puzzle_argument(&usage, operands.items[0]);

    struct benchmark benchmark = {0};
    benchmark.fast = open_workspace("fast", &benchmark.trouble);
    bool ok = benchmark.fast && (!json || may_write_report(json, BENCH_MARK, &benchmark.trouble));
    if (ok && file) {
        struct boards boards = {0};
        bool is_read = read_workload(file, &only, &boards, &benchmark.trouble);
        ok = run_workload(&benchmark, only, "file", &boards, is_read);
    }
    for (int p = 0; ok && !file && puzzles[p]; p++)
        if (!only || only == puzzles[p])
            ok = run_puzzle(&benchmark, puzzles[p]);
    bool is_clean = ok && print_summary(&benchmark, minimum);
    if (ok && json) {
        struct draft draft;
        print_benchmark_json(draft_open(&draft), benchmark.tables.items, benchmark.tables.count);
        write_report(json, &draft, &benchmark.trouble);
    }
    free(benchmark.tables.items);
    ts_workspace_free(benchmark.fast);
    if (benchmark.trouble.code != EXIT_CLEAN)
        return report_trouble(&benchmark.trouble);
    return is_clean ? EXIT_CLEAN : EXIT_FINDING;
}
