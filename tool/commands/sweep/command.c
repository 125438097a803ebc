#include "tool/commands/commands.h"
#include "tool/commands/sweep/sweep.h"

enum { SIZE_OPTIONS = 2 }; // a size is two numbers

static void print_other_builds(const struct census *census, const char *own) {
    FOR_EACH_KEY (build, boards, census->builds)
        if (strcmp(build, own) != 0)
            print_folded(stdout, 2,
                         "%s of them were checked by another build (%s), and say nothing of this "
                         "one. To check them again, use a new folder.",
                         with_commas((uint64_t)json_integer_value(boards)), build);
}

[[noreturn]] static void run_shard(struct shard *shard, const struct solver_options *options,
                                   const char *folder, int jobs) {
    struct sweep *sweep = &shard->sweep;
    catch_stop_signals();
    const struct choice *choice = choice_new(options);
    const struct selection *selection = selection_for(choice, sweep->puzzle);
    sweep->mutant = selection->mutant;
    sweep->chosen = selection_label(selection);
    sweep->version = intern(TWINSOLVE_VERSION);

    struct sweeping sweeping = {
        .shard = shard, .selection = selection, .folder = folder, .jobs = jobs};
    sweep_run(&sweeping);
    progress_clear();
    const struct census *census = &shard->census;

    printf("Checked %s of %s in %s of CPU time: %s; the longest answer is %d.\n",
           with_commas(census->boards), counted(shard_size(shard), "board"),
           duration_of(shard->core_seconds), counted(census->disagreements, "disagreement"),
           census->longest);
    print_other_builds(census, sweeping.build);
    print_asked(stdout, census->asked, sweep->puzzle);
    json_t *sources = describe_sources(choice);
    print_caveats(stdout, census->asked, shard->skipped, sources);
    json_decref(sources);
    if (sweeping.has_met_death)
        puts("The sweep ends at that crash or hang, since each one costs a process.");
    // A scheduler must not take an unfinished shard for a finished one.
    else if (census->boards < shard_size(shard))
        broken("stopped early; the same command resumes");
    else if (json_object_size(census->asked) > 0 && !census_has_finding(census))
        check_all_were_asked(census->asked, choice);
    conclude(census_has_finding(census));
}

static void command_report(int argc, char **argv) {
    const struct usage usage = {
        .command = "sweep report",
        .operands = "DIR",
        .about =
            "Merges the shards in a folder, and prints the result as JSON. Exits 1 if there is\n"
            "a disagreement, and otherwise 3 if the sweep is not complete.",
        .example = "twinsolve sweep report sweeps/5x5",
        .least_operands = 1,
        .most_operands = 1,
        .flags = (const struct flag[]){{0}},
    };
    report_sweep(parse_arguments(&usage, argc, argv).items[0]);
}

// Puzzles may share the name of a size option, and then share its flag.
struct size_flags {
    struct flag flags[PUZZLE_COUNT * SIZE_OPTIONS + 1];
    const char *values[PUZZLE_COUNT * SIZE_OPTIONS];
};

static int place_of(const struct size_flags *sizes, const char *name) {
    int place = 0;
    while (sizes->flags[place].name && strcmp(sizes->flags[place].name, name) != 0)
        place++;
    return place;
}

static void add_size_flags(struct size_flags *sizes, const struct numbering *numbering) {
    for (int i = 0; numbering && i < SIZE_OPTIONS && numbering->options[i]; i++) {
        int place = place_of(sizes, numbering->options[i]);
        if (!sizes->flags[place].name)
            sizes->flags[place] = (struct flag){.name = numbering->options[i],
                                                .value = numbering->options[1] ? "N" : "RxC",
                                                .help = numbering->help[i],
                                                .text = &sizes->values[place]};
    }
}

static void read_size(const struct usage *usage, struct size_flags *sizes, struct sweep *sweep) {
    const struct numbering *numbering = sweep->puzzle->numbering;
    if (!numbering)
        refuse(usage, "%s has no numbering of its boards, so it cannot be swept",
               sweep->puzzle->name);
    const char *own[SIZE_OPTIONS] = {0};
    for (int i = 0; i < SIZE_OPTIONS && numbering->options[i]; i++) {
        const char **value = &sizes->values[place_of(sizes, numbering->options[i])];
        if (!*value)
            refuse(usage, "%s needs --%s", sweep->puzzle->name, numbering->options[i]);
        own[i] = *value;
        *value = NULL;
    }
    for (int place = 0; sizes->flags[place].name; place++)
        if (sizes->values[place])
            refuse(usage, "%s has no --%s", sweep->puzzle->name, sizes->flags[place].name);
    const char *size = own[1] ? joined(own[0], "x", own[1]) : own[0];
    if (!parse_two_numbers(size, 'x', sweep->size))
        refuse(usage,
               own[1] ? "--%s and --%s must be whole numbers"
                      : "--%s must be two numbers, such as 5x6",
               numbering->options[0], numbering->options[1]);
    const char *cause = numbering->count(sweep->size, &sweep->total);
    if (cause)
        refuse(usage, "%s", cause);
}

void command_sweep(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "report") == 0)
        command_report(argc - 1, argv + 1);
    const char *part = "0/1";
    const char *out = NULL;
    long jobs = core_count();
    struct solver_options options = solver_options_new();
    const struct flag fixed[] = {
        {"out", "DIR", "the folder; the same one resumes", .text = &out},
        {"shard", "I/N", "only part I of N, counted from 0", .text = &part},
        {"jobs", "N", "processes (default: one a core)", .whole = &jobs, 1, JOBS_MAX},
        SOLVER_FLAGS(options),
        MUTANT_FLAG(options),
    };
    struct size_flags sizes = {0};
    for (int p = 0; puzzles[p]; p++)
        add_size_flags(&sizes, puzzles[p]->numbering);
    struct flag flags[G_N_ELEMENTS(fixed) + G_N_ELEMENTS(sizes.flags)];
    memcpy(flags, fixed, sizeof fixed);
    memcpy(&flags[G_N_ELEMENTS(fixed)], sizes.flags, sizeof sizes.flags);
    const struct usage usage = {
        .command = "sweep",
        .operands = "PUZZLE SIZE-OPTION... --out DIR [OPTION...]",
        .about =
            "Compares every kernel, or the chosen solvers, with ref on every board of a size.\n"
            "'twinsolve sweep report DIR' adds up the shards (the parts) and counts the answers.",
        .example = "twinsolve sweep marbles --size 5x5 --out 5x5 && twinsolve sweep report 5x5",
        .least_operands = 1,
        .most_operands = 1,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    if (!is_solver_name(operands.items[0]))
        refuse(&usage,
               "the boards of a puzzle's file cannot be numbered, so it cannot be swept; fuzz it");
    name_problem(&usage, operands.items[0], &options);
    struct shard shard = shard_new();
    shard.sweep.puzzle = options.puzzle;
    read_size(&usage, &sizes, &shard.sweep);
    int numbers[2];
    if (!parse_two_numbers(part, '/', numbers) || numbers[0] >= numbers[1] ||
        numbers[1] > SHARDS_MAX)
        refuse(&usage, "--shard must be I/N, with I from 0 to N - 1 and N at most %d, not '%s'",
               SHARDS_MAX, part);
    if ((uint64_t)numbers[1] > shard.sweep.total)
        refuse(&usage, "there are more shards than boards, of which there are %s",
               with_commas(shard.sweep.total));
    if (!out)
        refuse(&usage, "--out is needed");
    shard.sweep.shards = numbers[1];
    shard.index = numbers[0];
    run_shard(&shard, &options, out, (int)jobs);
}
