#include "tool/base/clock.h"
#include "tool/commands.h"
#include "tool/sweep/sweep.h"

#include <string.h>

enum { FIXED_FLAGS = 4, MISSING_SHOWN = 50 };

struct watcher {
    struct progress progress;
    const struct mutant *mutant;
    int jobs;
};

static void show_wait(void *context) {
    (void)context;
    fputs("Another process is at work on this shard; waiting for it.\n", stderr);
}

static void show_start(void *context, const struct shard *shard, double seconds_left) {
    const struct watcher *watcher = context;
    fprintf(stderr, "Shard %d of the sweep %s: %s", shard->index,
            describe_sweep(&shard->sweep).text, counted(shard_size(shard), "board").text);
    if (shard->census.boards > 0)
        fprintf(stderr, ", of which %s are done", with_commas(shard->census.boards).text);
    fputs(".\n", stderr);
    if (shard->census.boards == shard_size(shard))
        fputs("Nothing is checked again. After a change to the solvers, use a new folder.\n",
              stderr);
    if (seconds_left > 3600)
        fprintf(stderr,
                "This will take about %s with %s (%s core-hours).\n"
                "It can be stopped and resumed, or shared among machines with --shard.\n",
                duration_of(seconds_left).text, counted((uint64_t)watcher->jobs, "job").text,
                with_commas((uint64_t)(seconds_left * smaller(watcher->jobs, core_count()) / 3600))
                    .text);
}

static void show_progress(void *context, const struct shard *shard, double boards_a_second) {
    struct watcher *watcher = context;
    const struct census *census = &shard->census;
    progress_show(&watcher->progress, "%.1f%% done, %s boards/s, longest %d, %s, %s left",
                  100 * (double)census->boards / (double)shard_size(shard),
                  with_commas((uint64_t)boards_a_second).text, census->longest,
                  counted(census->disagreements, "disagreement").text,
                  duration_of((double)(shard_size(shard) - census->boards) / boards_a_second).text);
}

static void show_finding(void *context, const char *path, const char *account) {
    struct watcher *watcher = context;
    progress_clear(&watcher->progress);
    printf("FINDING:\n\n%s\nSaved as %s\nTo reproduce: ", account, path);
    print_replay_command(stdout, path, watcher->mutant ? watcher->mutant->name : NULL);
    putchar('\n');
    fflush(stdout);
}

static int run_shard(struct shard *shard, const char *folder, int jobs) {
    struct watcher watcher = {.mutant = shard->sweep.mutant, .jobs = jobs};
    const struct sweep_observer observer = {&watcher, show_wait, show_start, show_progress,
                                            show_finding};
    struct trouble trouble = {0};
    catch_stop_signals();
    bool ok = sweep_run(shard, folder, jobs, &observer, &trouble);
    progress_clear(&watcher.progress);
    const struct census *census = &shard->census;
    if (ok) {
        printf("Checked %s of %s in %s of CPU time: %s; the longest answer is %d.\n",
               with_commas(census->boards).text, counted(shard_size(shard), "board").text,
               duration_of(shard->core_seconds).text,
               counted(census->disagreements, "disagreement").text,
               census->longest ? census->longest : NO_WIN);
        print_skipped_kernels(&shard->skipped);
        // A scheduler must not take an unfinished shard for a finished one.
        ok = census->boards == shard_size(shard) ||
             broken(&trouble, "stopped early; the same command resumes");
    }
    strings_free(&shard->skipped);
    return !ok ? report_trouble(&trouble) : census->disagreements ? EXIT_FINDING : EXIT_CLEAN;
}

static int command_report(int argc, char **argv) {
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
    struct operands operands = parse_arguments(&usage, argc, argv);
    struct sweep_report report = {0};
    struct trouble trouble = {0};
    bool ok = sweep_report_load(&report, operands.items[0], &trouble);
    if (ok) {
        print_sweep_report(stdout, &report);
        fflush(stdout);
        fprintf(stderr, "The shards took %s of CPU time.\n",
                duration_of(report.sum.core_seconds).text);
    }
    for (size_t i = 0; i < report.missing.count && i < MISSING_SHOWN; i++)
        fprintf(stderr, "%s%d",
                i ? "," : "Missing or unfinished shards: ", report.missing.items[i]);
    if (report.missing.count > 0)
        fprintf(stderr, "%s of %d\n", report.missing.count > MISSING_SHOWN ? ",..." : "",
                report.sum.sweep.shards);
    int code = !ok                               ? report_trouble(&trouble)
               : report.sum.census.disagreements ? EXIT_FINDING
               : sweep_is_complete(&report)      ? EXIT_CLEAN
                                                 : EXIT_BROKEN;
    sweep_report_free(&report);
    return code;
}

// Puzzles may share the name of a size option, and then share its flag.
struct size_flags {
    struct flag *flags;
    const char *values[PUZZLES_MAX * SIZE_OPTIONS_MAX];
};

static int place_of(const struct size_flags *sizes, const char *name) {
    int place = 0;
    while (sizes->flags[place].name && strcmp(sizes->flags[place].name, name) != 0)
        place++;
    return place;
}

static void add_size_flags(struct size_flags *sizes, const struct numbering *numbering) {
    for (int i = 0; i < SIZE_OPTIONS_MAX && numbering->options[i]; i++) {
        int place = place_of(sizes, numbering->options[i]);
        if (!sizes->flags[place].name)
            sizes->flags[place] =
                (struct flag){numbering->options[i], numbering->options[1] ? "N" : "RxC",
                              numbering->help[i], .text = &sizes->values[place]};
    }
}

static void read_size(const struct usage *usage, struct size_flags *sizes, struct sweep *sweep) {
    const struct numbering *numbering = sweep->puzzle->numbering;
    const char *own[SIZE_OPTIONS_MAX] = {0};
    for (int i = 0; i < SIZE_OPTIONS_MAX && numbering->options[i]; i++) {
        const char **value = &sizes->values[place_of(sizes, numbering->options[i])];
        if (!*value)
            refuse(usage, "%s needs --%s", sweep->puzzle->name, numbering->options[i]);
        own[i] = *value;
        *value = NULL;
    }
    for (int place = 0; sizes->flags[place].name; place++)
        if (sizes->values[place])
            refuse(usage, "%s has no --%s", sweep->puzzle->name, sizes->flags[place].name);
    struct path size = own[1] ? path_of("%sx%s", own[0], own[1]) : path_of("%s", own[0]);
    if (!parse_two_numbers(size.text, 'x', sweep->size))
        refuse(usage,
               own[1] ? "--%s and --%s must be whole numbers"
                      : "--%s must be two numbers, such as 5x6",
               numbering->options[0], numbering->options[1]);
    const char *cause = numbering->count(sweep->size, &sweep->total);
    if (cause)
        refuse(usage, "%s", cause);
}

int command_sweep(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "report") == 0)
        return command_report(argc - 1, argv + 1);
    const char *part = "0/1";
    const char *mutant = NULL;
    const char *out = NULL;
    long jobs = core_count();
    struct flag flags[FIXED_FLAGS + PUZZLES_MAX * SIZE_OPTIONS_MAX + 1] = {
        {"out", "DIR", "the folder; the same one resumes", .text = &out},
        {"shard", "I/N", "only part I of N, counted from 0", .text = &part},
        {"jobs", "N", "threads (default: one a core)", .whole = &jobs, 1, JOBS_MAX},
        {"mutant", "NAME", "put this planted bug in fast's place", .text = &mutant},
    };
    struct size_flags sizes = {.flags = &flags[FIXED_FLAGS]};
    for (int p = 0; puzzles[p]; p++)
        add_size_flags(&sizes, puzzles[p]->numbering);
    const struct usage usage = {
        .command = "sweep",
        .operands = "PUZZLE SIZE-OPTION... --out DIR [OPTION...]",
        .about = "Holds every kernel against ref on every board of a size.\n"
                 "'twinsolve sweep report DIR' merges the shards and prints the census.",
        .example = "twinsolve sweep marbles --size 5x5 --out 5x5 && twinsolve sweep report 5x5",
        .least_operands = 1,
        .most_operands = 1,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    struct shard shard = {.sweep.puzzle = puzzle_argument(&usage, operands.items[0])};
    shard.sweep.mutant = mutant_argument(&usage, shard.sweep.puzzle, mutant);
    read_size(&usage, &sizes, &shard.sweep);
    int numbers[2];
    if (!parse_two_numbers(part, '/', numbers) || numbers[0] >= numbers[1] ||
        numbers[1] > SHARDS_MAX)
        refuse(&usage, "--shard must be I/N, with I from 0 to N - 1 and N at most %d, not '%s'",
               SHARDS_MAX, part);
    if ((uint64_t)numbers[1] > shard.sweep.total)
        refuse(&usage, "there are more shards than boards, of which there are %s",
               with_commas(shard.sweep.total).text);
    if (!out)
        refuse(&usage, "--out is needed");
    shard.index = numbers[0];
    shard.sweep.shards = numbers[1];
    return run_shard(&shard, out, (int)jobs);
}
