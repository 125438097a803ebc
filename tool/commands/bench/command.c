#include "tool/commands/bench/bench.h"
#include "tool/commands/commands.h"
#include "tool/findings/triage.h"
#include "tool/runner/asked.h"

enum { USUAL_ROUNDS = 9 };

struct benchmark {
    const struct choice *choice;
    GPtrArray *workloads; // their names, or empty for all
    long rounds;          // or 0 for as many as the gate needs
    double profile_seconds;
    struct gates gates;

    GPtrArray *tables;
    GString *notes;
    bool has_finding;
    struct results results;
};

static void save_failure(struct benchmark *benchmark, const struct driver_run *run,
                         const char *workload) {
    const struct finding *seen = run->findings->pdata[0];
    const struct selection *part = run->request.selection;
    const struct puzzle *puzzle = run->request.selection->puzzle;
    progress_clear();
    if (source_of_part(part) && source_of_part(part)->successor)
        broken("%s fails the check (%s), so its time says nothing, and nothing was compared. Give "
               "--against a revision that passes, or leave it out for the change that mends it.",
               seen->solver, seen->kind);
    struct triage triage;
    g_autoptr(Finding) finding = examine_run(&triage, run, seen);
    if (!finding) {
        must(triage.error);
        return;
    }
    const char *stem = shrink_and_save_finding(&triage, finding, "", NULL);
    const char *kind = finding->kind;
    printf("%s/%s: a solver fails (%s), so nothing is timed.\n\n", puzzle->name, workload, kind);
    print_finding(stem, kind, selection_flags(part));
    results_add(&benchmark->results,
                (struct test_case){puzzle->name, stem, 0, CASE_FAILED, kind, description_of(stem)});
    benchmark->has_finding = true;
    must(triage.error);
}

// Whether the run came to its end with no failure.
static bool has_passed(struct benchmark *benchmark, const struct driver_run *run,
                       const char *workload) {
    if (run->findings->len > 0)
        save_failure(benchmark, run, workload);
    must(run->error);
    if (run->is_cut_short || (run->findings->len > 0 && !benchmark->has_finding))
        broken("stopped before the benchmark was complete");
    return !benchmark->has_finding;
}

// The drivers wait for one another, so one that fails ends them all.
static void run_table(struct benchmark *benchmark, struct table *table) {
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)driver_free);
    for (int part = 0; part < table->part_count; part++) {
        struct request request = request_on(table->made->boards, table->parts[part].selection,
                                            AS_BRIEF_SWEEP, FIRST_FAILURE);
        request.explains = true;
        request.work = time_rows;
        request.context = &table->parts[part];
        g_ptr_array_add(runs, driver_start(&request));
    }
    for (guint turn = 0; runs->len > 0; turn++) {
        struct driver_run *run = runs->pdata[turn % runs->len];
        if (!driver_poll(run, 0.02))
            continue;
        if (!has_passed(benchmark, run, table->workload))
            return;
        g_ptr_array_remove(runs, run);
    }
}

static struct table *table_new(const struct selection *selection, const struct selection *own) {
    int file = 0;
    struct table *table = shared_memory(sizeof *table, &file);
    close_file(&file);
    table->selection = selection;
    table->puzzle = selection->puzzle;
    for (guint i = 0; i <= selection->parts->len; i++) {
        const struct selection *part = i ? part_at(selection, i - 1) : own;
        if (i && !source_of_part(part))
            continue;
        struct timed_part *timed = &table->parts[table->part_count++];
        *timed = (struct timed_part){table, part, source_of_part(part), .process = 0};
        sem_init(&timed->turn, true, 0);
    }
    return table;
}

// A gate that cannot tell gets more rounds, unless the user has said how many.
static void time_table(struct benchmark *benchmark, struct table *table) {
    plan_rows(table);
    bool needs_rounds = true;
    for (int rounds = benchmark->rounds ? (int)benchmark->rounds : USUAL_ROUNDS;
         needs_rounds && rounds <= ROUNDS_MAX && !benchmark->has_finding; rounds *= 4) {
        table->rounds = rounds;
        table->step = 0;
        run_table(benchmark, table);
        unresolved_margin(table, &benchmark->gates, &needs_rounds);
        needs_rounds &= !benchmark->rounds;
    }
}

static void time_workload(struct benchmark *benchmark, const struct workload_source *source,
                          double profile_seconds) {
    const struct puzzle *puzzle = source->puzzle;
    const struct selection *selection = selection_for(benchmark->choice, puzzle);
    bool only_legal = false;
    FOR_EACH (const struct selected *, solver, selection->solvers)
        only_legal |= solver->source || solver->kind == PLANTED_BUG;
    struct selection *own = selection_part_new(selection, NULL);
    selection_add(own, "fast");

    progress_show("Timing %s/%s", puzzle->name, source->name);
    struct timed_boards made;
    g_autoptr(DriverRun) making = make_timed_boards(own, source, only_legal, &made);
    if (has_passed(benchmark, making, source->name) && made.boards->len == 0)
        g_string_append_printf(benchmark->notes,
                               "%s/%s is left out, since it has no legal board.\n", puzzle->name,
                               source->name);
    struct table *table = made.boards->len ? table_new(selection, own) : NULL;
    if (table) {
        table->workload = source->name;
        table->hash = hash_of_boards(made.boards);
        table->made = &made;
        table->boards = made.boards->len;
        table->profile_seconds = profile_seconds;
        g_ptr_array_add(benchmark->tables, table);
        time_table(benchmark, table);
    }
    progress_clear();
    timed_boards_free(&made);
}

static void time_file(struct benchmark *benchmark, const char *path, const struct puzzle *puzzle) {
    g_autoptr(GPtrArray) boards = read_boards(path, &puzzle);
    const struct selection *selection = selection_for(benchmark->choice, puzzle);
    guint place = 0;
    FOR_EACH (const ts_board *, board, boards) {
        place++;
        if (solvers_that_take(selection, board) < selection->solvers->len)
            bad_input("%s: board %u is not legal, so a chosen solver cannot be timed on it; "
                      "'twinsolve validate' says why",
                      path, place);
    }
    if (selection->solvers->len == 0)
        bad_input("%s has boards of %s, which no chosen solver takes", path, puzzle->name);
    start_from(boards);
    time_workload(benchmark, &(struct workload_source){puzzle, "file", .boards = boards},
                  benchmark->profile_seconds);
}

static void time_workloads(struct benchmark *benchmark) {
    g_autoptr(GPtrArray) known = strings_new();
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    const GPtrArray *wanted = benchmark->workloads;
    FOR_EACH (const struct selection *, selection, benchmark->choice->selections) {
        g_autoptr(GPtrArray) names = strings_new();
        if (selection->solvers->len > 0)
            list_workloads(selection->puzzle, names);
        strings_merge(known, names);
        struct workload_source *source;
        FOR_EACH (const char *, name, names)
            if ((wanted->len == 0 || strings_have(wanted, name)) &&
                (source = find_workload(selection->puzzle, name)))
                g_ptr_array_add(sources, source);
    }
    FOR_EACH (const char *, name, wanted)
        if (!strings_have(known, name))
            bad_input("no workload is named '%s'; there are %s", name, strings_join(known, ", "));
    FOR_EACH_WHILE (const struct workload_source *, source, sources, !benchmark->has_finding)
        time_workload(benchmark, source, benchmark->profile_seconds / sources->len);
}

// A solver that no table has a row for would otherwise pass in silence.
static void check_all_were_timed(struct benchmark *benchmark) {
    json_t *asked = json_object();
    FOR_EACH (const struct table *, table, benchmark->tables) {
        struct asked_counts all_counts[SOLVERS_MAX];
        for (int i = 0; i < SOLVERS_MAX; i++)
            all_counts[i] = (struct asked_counts){.boards = table->boards};
        count_asked(asked, table->selection, all_counts, NULL);
    }
    if (benchmark->tables->len == 0)
        broken("nothing was timed%s%s", benchmark->notes->len ? ": " : "",
               g_strchomp(benchmark->notes->str));
    check_all_were_asked(asked, benchmark->choice);
    json_decref(asked);
}

static void refuse_unresolved(struct benchmark *benchmark) {
    double margin = 0;
    FOR_EACH (struct table *, table, benchmark->tables)
        margin = MAX(margin, unresolved_margin(table, &benchmark->gates, &(bool){false}));
    if (margin > 0)
        broken("this run cannot resolve a slowdown of %g%%. The least that it can is %.0f%%. %s",
               benchmark->gates.max_slowdown, ceil(margin),
               benchmark->gates.baseline
                   ? "Two runs differ by that much; --against REV times both solvers in one."
                   : "Raise --max-slowdown, or give more --rounds on a quieter machine.");
}

static void sum_up(struct benchmark *benchmark, const char *json) {
    FOR_EACH (struct table *, table, benchmark->tables)
        work_out_ratios(table);
    g_autoptr(GPtrArray) broken_gates = strings_new();
    struct buffer buffer;
    fputs(benchmark->notes->str, buffer_open(&buffer));
    const struct error *unmet = NULL;
    int compared =
        print_benchmark(buffer.out, benchmark->tables, &benchmark->gates, broken_gates, &unmet);
    g_autofree char *text = buffer_close(&buffer);
    fputs(text, stdout);
    benchmark->results.summary = interned(without_colour(text));

    FOR_EACH (const char *, gate, broken_gates)
        results_add(&benchmark->results,
                    (struct test_case){"speed", gate, 0, CASE_FAILED, "too slow", NULL});
    benchmark->has_finding = broken_gates->len > 0;
    must(unmet);
    if (benchmark->gates.max_slowdown >= 0 && compared == 0)
        broken("--max-slowdown had nothing to compare: no two of the solvers are for one puzzle");
    if (json)
        write_report(json, interned(benchmark_json(benchmark->tables)));
    if (!benchmark->has_finding)
        refuse_unresolved(benchmark);
}

// A profiler reads a module's symbols after the run, so the module stays.
static void end_profile(struct benchmark *benchmark) {
    FOR_EACH (const struct table *, table, benchmark->tables)
        printf("Ran on %s/%s for %s.\n", table->puzzle->name, table->workload,
               duration_of(table->profiled_seconds));
    const char *own = benchmark->choice->settings.folder;
    const char *folder = own ? folder_of(own) : NULL;
    if (folder) {
        end_temporary_folders(true);
        printf("The build is kept for the profiler. Remove it afterwards: %s\n", folder);
    }
}

void command_bench(int argc, char **argv) {
    struct solver_options options = solver_options_new();
    struct benchmark benchmark = {.workloads = strings_new(),
                                  .gates.max_slowdown = -1,
                                  .tables = g_ptr_array_new(),
                                  .notes = g_string_new(""),
                                  .results.command = "bench"};
    struct gates *gates = &benchmark.gates;
    const char *file = NULL;
    const char *json = NULL;
    g_autoptr(GPtrArray) samples = strings_new();
    const struct flag flags[] = {
        SOLVER_FLAGS(options),
        {"workload", "NAME", "only this workload; may be repeated", .texts = benchmark.workloads},
        {"boards", "FILE", "time these boards instead of the built-in workloads", .text = &file},
        SAMPLES_FLAG(samples),
        {"rounds", "N",
         "how many times each solver is timed (default 9, or more if --max-slowdown needs them)",
         .whole = &benchmark.rounds, 2, ROUNDS_MAX},
        {"baseline", "OLD.json", "compare each solver with its own row in an earlier --json",
         .text = &gates->baseline_path},
        {"against", "REV", "compare each solver with itself as it was at this git revision",
         .text = &options.against},
        {"max-slowdown", "PERCENT",
         "exit 1 if a solver is surely slower by more than this than in --baseline, at --against, "
         "or the first --solver",
         .positive = &gates->max_slowdown, .may_be_zero = true},
        {"min-speedup", "X", "exit 1 if a chosen solver, or else fast, is under X times ref",
         .positive = &gates->min_speedup},
        {"json", "FILE", "write the results as Google Benchmark's JSON", .text = &json},
        MARKDOWN_FLAG(benchmark.results),
        {"profile", "SECONDS", "only run the --solver for so long, and keep its build, for perf",
         .positive = &benchmark.profile_seconds},
        {0},
    };
    const struct usage usage = {
        .command = "bench",
        .operands = "[PUZZLE | RULES.c] [OPTION...]",
        .about =
            "Checks the solvers' answers, then times them side by side in interleaved rounds.\n"
            "Times are medians of CPU time; the spread is half the range between the quartiles.\n"
            "A board on which a solver fails is saved in findings/.",
        .example = "twinsolve bench --solver old.c --solver new.c --max-slowdown 5",
        .most_operands = 1,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    if (gates->max_slowdown >= 0 && !gates->baseline_path && !options.against &&
        options.solvers->len < 2)
        refuse(&usage, "--max-slowdown needs --against, a --baseline, or a second --solver");
    if (gates->baseline_path && options.against)
        refuse(&usage, "give --against or --baseline, and not both");
    if (benchmark.profile_seconds > 0 &&
        (options.solvers->len != 1 || options.against || gates->baseline_path || json ||
         gates->min_speedup > 0 || gates->max_slowdown >= 0))
        refuse(&usage, "--profile takes one --solver, and measures nothing itself");
    if (file && benchmark.workloads->len + samples->len > 0)
        refuse(&usage, "--boards takes the place of the workloads, so --%s cannot go with it",
               samples->len ? "samples" : "workload");

    check_report_path(json, BENCH_MARK);
    results_open(&benchmark.results);
    // No earlier timings are left to pass for this run's, unless they are its baseline.
    if (json &&
        g_strcmp0(real_path(json), gates->baseline_path ? real_path(gates->baseline_path) : NULL) !=
            0 &&
        g_file_test(json, G_FILE_TEST_IS_REGULAR))
        write_report(json, interned(benchmark_json(benchmark.tables)));
    catch_stop_signals();
    gates->has_bases = options.against;
    if (gates->baseline_path)
        gates->baseline = load_baseline(gates->baseline_path);
    name_problem(&usage, operands.items[0], &options);
    if (!file)
        take_samples(samples, options.puzzle);
    benchmark.choice = choice_new(&options);
    if (file)
        time_file(&benchmark, file, options.puzzle);
    else
        time_workloads(&benchmark);
    if (benchmark.has_finding)
        end_with(EXIT_FINDING);

    check_all_were_timed(&benchmark);
    if (benchmark.profile_seconds > 0)
        end_profile(&benchmark);
    else
        sum_up(&benchmark, json);
    conclude(benchmark.has_finding);
}
