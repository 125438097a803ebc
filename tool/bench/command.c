#include "tool/base/markdown.h"
#include "tool/base/stop.h"
#include "tool/bench/report.h"
#include "tool/bench/watch.h"
#include "tool/boards/corpus.h"
#include "tool/checking/finding_files.h"
#include "tool/commands.h"

struct benchmark {
    const struct subject *subject;
    GPtrArray *workloads; // their names, or empty for all
    long rounds;
    const char *baseline_path;
    json_t *baseline;
    double min_speedup, max_slowdown;

    GArray *tables, *differences;
    struct bench_finding finding;
    GError *error;
};

static void table_clear(void *table) {
    g_array_unref(((struct table *)table)->rows);
}

static bool goes_on(const struct benchmark *benchmark) {
    return !benchmark->error && !benchmark->finding.stem;
}

static bool is_wanted(const struct benchmark *benchmark, const char *workload) {
    return goes_on(benchmark) &&
           (benchmark->workloads->len == 0 || strings_have(benchmark->workloads, workload));
}

static void time_workload(struct benchmark *benchmark, const struct puzzle *puzzle,
                          const struct workload_source *source) {
    struct table table = {.puzzle = puzzle,
                          .workload = source->name,
                          .rounds = (int)benchmark->rounds,
                          .rows = g_array_new(false, false, sizeof(struct row))};
    bool ok =
        run_workload(&table, benchmark->subject, source, &benchmark->finding, &benchmark->error);
    if (benchmark->finding.stem) {
        printf("%s/%s: a solver fails (%s), so nothing is timed.\n\n", puzzle->name, source->name,
               benchmark->finding.kind);
        print_finding(benchmark->finding.stem, benchmark->finding.kind, benchmark->finding.flags);
    } else if (ok && table.rows->len == 0) {
        printf("%s/%s: left out, since its boards are not legal and a solver takes only legal "
               "ones.\n\n",
               puzzle->name, source->name);
    } else if (ok) {
        print_table(stdout, &table);
        if (benchmark->baseline)
            compare_with_baseline(&table, benchmark->baseline, benchmark->baseline_path,
                                  benchmark->differences, &benchmark->error);
        else
            compare_with_first(&table, benchmark->differences);
        g_array_append_val(benchmark->tables, table);
        return;
    }
    table_clear(&table);
}

static void time_puzzle(struct benchmark *benchmark, const struct puzzle *puzzle) {
    for (const struct workload *workload = puzzle->workloads; workload->name; workload++)
        if (is_wanted(benchmark, workload->name))
            time_workload(benchmark, puzzle,
                          &(struct workload_source){.name = workload->name, .workload = workload});

    g_autoptr(Collection) corpus = collection_new(puzzle);
    g_autoptr(GPtrArray) boards = g_ptr_array_new();
    if (!is_wanted(benchmark, "corpus") || !corpus_load(corpus, &benchmark->error))
        return;
    for (size_t i = 0; i < collection_count(corpus); i++)
        g_ptr_array_add(boards, specimen_at(corpus, i)->board);
    if (boards->len > 0)
        time_workload(
            benchmark, puzzle,
            &(struct workload_source){.name = "corpus", .boards = boards, .wanders = true});
}

static void time_file(struct benchmark *benchmark, const char *path, const struct puzzle *puzzle) {
    g_autoptr(GPtrArray) boards = read_boards(path, &puzzle, &benchmark->error);
    if (boards && !subject_covers(benchmark->subject, puzzle))
        bad_input(&benchmark->error, "%s has boards of %s, which no chosen solver takes", path,
                  puzzle->name);
    else if (boards)
        time_workload(benchmark, puzzle,
                      &(struct workload_source){.name = "file", .boards = boards});
}

static bool are_known_workloads(struct benchmark *benchmark) {
    g_autoptr(GPtrArray) known = strings_new();
    for (int p = 0; puzzles[p]; p++)
        for (const struct workload *workload = puzzles[p]->workloads; workload->name; workload++)
            if (subject_covers(benchmark->subject, puzzles[p]) &&
                !strings_have(known, workload->name))
                g_ptr_array_add(known, g_strdup(workload->name));
    strings_add(known, "corpus");
    g_autofree char *names = strings_join(known, ", ");
    for (guint i = 0; i < benchmark->workloads->len; i++)
        if (!strings_have(known, benchmark->workloads->pdata[i]))
            return bad_input(&benchmark->error, "no workload is named '%s'; there are %s",
                             (const char *)benchmark->workloads->pdata[i], names);
    return true;
}

// Prints the summary, and returns whether the gates hold.
static bool sum_up(struct benchmark *benchmark, const char *json, const char *markdown) {
    if (goes_on(benchmark) && benchmark->tables->len == 0)
        broken(&benchmark->error, "nothing was timed");
    if (goes_on(benchmark) && benchmark->max_slowdown >= 0 && benchmark->differences->len == 0)
        bad_input(
            &benchmark->error,
            "--max-slowdown had nothing to compare: no two of the solvers are for one puzzle");

    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    bool holds = goes_on(benchmark);
    if (holds) {
        holds = print_speedups(out, benchmark->tables, benchmark->min_speedup);
        holds = print_differences(out, benchmark->differences, benchmark->max_slowdown) && holds;
    }
    g_autofree char *summary = buffer_close(&buffer);
    fputs(summary, stdout);

    if (json && goes_on(benchmark)) {
        g_autofree char *text = benchmark_json(benchmark->tables);
        write_report(json, text, &benchmark->error);
    }
    if (markdown) {
        g_autofree char *account =
            benchmark->finding.stem ? account_of(benchmark->finding.stem) : NULL;
        const char *failure = account ? "a solver fails" : "too slow";
        GString *page = markdown_new("bench", holds ? "passed" : failure, benchmark->error);
        if (account || *summary)
            markdown_block(page, account ? account : summary);
        markdown_append(page, markdown, &benchmark->error);
    }
    return holds;
}

int command_bench(int argc, char **argv) {
    g_autoptr(GPtrArray) solvers = strings_new();
    g_autoptr(GPtrArray) workloads = strings_new();
    g_autoptr(GArray) tables = g_array_new(false, false, sizeof(struct table));
    g_autoptr(GArray) differences = differences_new();
    g_array_set_clear_func(tables, table_clear);
    struct benchmark benchmark = {.workloads = workloads,
                                  .rounds = 9,
                                  .max_slowdown = -1,
                                  .tables = tables,
                                  .differences = differences};
    struct solver_options options = {.solvers = solvers};
    const char *file = NULL;
    const char *json = NULL;
    const char *markdown = NULL;
    const struct flag flags[] = {
        SOLVER_FLAGS(options),
        {"workload", "NAME", "only this workload; may be repeated", .texts = workloads},
        {"boards", "FILE", "time these boards instead of the built-in workloads", .text = &file},
        {"rounds", "N", "how many times each solver is timed (default 9)",
         .whole = &benchmark.rounds, 2, ROUNDS_MAX},
        {"baseline", "OLD.json", "compare each solver with its own row in an earlier --json",
         .text = &benchmark.baseline_path},
        {"max-slowdown", "PERCENT",
         "exit 1 if a solver is surely slower by more than this than its baseline, or than the "
         "first --solver",
         .positive = &benchmark.max_slowdown, .may_be_zero = true},
        {"min-speedup", "X", "exit 1 if a chosen solver, or else fast, is under X times ref",
         .positive = &benchmark.min_speedup},
        {"json", "FILE", "write the results as Google Benchmark's JSON", .text = &json},
        {"markdown", "FILE", "append a summary for a pull request", .text = &markdown},
        {0},
    };
    const struct usage usage = {
        .command = "bench",
        .operands = "[PUZZLE] [OPTION...]",
        .about =
            "Checks the solvers' answers, then times them side by side in interleaved rounds.\n"
            "Times are medians of CPU time; the spread is half the range between the quartiles.\n"
            "A board on which a solver fails is saved in findings/.",
        .example = "twinsolve bench --solver old.c --solver new.c --max-slowdown 5",
        .most_operands = 1,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    const struct puzzle *only = puzzle_argument(&usage, operands.items[0]);
    if (benchmark.max_slowdown >= 0 && !benchmark.baseline_path && solvers->len < 2)
        refuse(&usage, "--max-slowdown needs a --baseline, or a second --solver");
    if (file && workloads->len > 0)
        refuse(&usage,
               "--boards takes the place of the workloads, so --workload cannot go with it");

    catch_stop_signals();
    GError **error = &benchmark.error;
    bool ok = may_write_report(json, BENCH_MARK, error) && may_write_report(markdown, NULL, error);
    if (ok && benchmark.baseline_path)
        benchmark.baseline = load_baseline(benchmark.baseline_path, error);
    g_autoptr(Subject) subject = *error ? NULL : subject_new(&options, only, 0, error);
    benchmark.subject = subject;
    if (subject && subject_runs_natively(subject, error) && are_known_workloads(&benchmark) && file)
        time_file(&benchmark, file, only);
    for (int p = 0; puzzles[p] && !file && goes_on(&benchmark); p++)
        if (subject_covers(subject, puzzles[p]))
            time_puzzle(&benchmark, puzzles[p]);

    bool holds = sum_up(&benchmark, json, ok ? markdown : NULL);
    int code = conclude(*error, !holds);
    g_clear_error(error);
    json_decref(benchmark.baseline);
    g_free(benchmark.finding.stem);
    g_free(benchmark.finding.flags);
    return code;
}
