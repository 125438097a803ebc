#include "tool/base/junit.h"
#include "tool/base/machine.h"
#include "tool/base/stop.h"
#include "tool/checking/finding_files.h"
#include "tool/commands.h"
#include "tool/fuzz/campaign.h"
#include "tool/fuzz/summary.h"

#include <inttypes.h>

struct watcher {
    struct progress progress;
    const struct campaign *campaign;
    const struct subject *subject;
};

static void show_status(void *observer, const struct stage_status *status) {
    struct watcher *watcher = observer;
    progress_show(&watcher->progress, "%s, %s: %s exec/s, corpus %s, longest %d, %s left",
                  status->puzzle->name, status->engines,
                  with_commas((uint64_t)status->executions_a_second).text,
                  with_commas(status->boards).text, status->longest,
                  duration_of(status->seconds_left).text);
}

// The injected faults are there to show the engine's own target at work.
static void print_target_command(const struct subject *subject, const struct finding *finding,
                                 const char *stem) {
    g_autoptr(GString) command = g_string_new("");
    g_autofree char *target = target_path(&(struct launch){
        .subject = subject, .puzzle = finding->origin.puzzle, .engine = finding->origin.engine});
    g_autofree char *relative = g_strconcat(stem, ".bytes", NULL);
    g_autofree char *input =
        g_canonicalize_filename(relative, NULL); // AFL++'s target misreads some bare names
    append_shell_word(command, target);
    append_shell_word(command, input);
    printf("In the fuzz target: " ENV_SOLVER "=%s %s\n", finding->origin.mutant, command->str);
}

static void show_finding(void *observer, const struct finding *finding, bool is_new) {
    struct watcher *watcher = observer;
    progress_clear(&watcher->progress);
    g_autofree char *stem = finding_stem(watcher->campaign->folder, finding);
    const char *puzzle = finding->origin.puzzle->name;
    if (is_new)
        printf("FINDING on %s by %s: %s (%s, %s)\n\n", puzzle, finding->origin.engine->name,
               finding->signature, finding->kind,
               finding->is_shrunk ? "shrunk" : "not fully shrunk");
    else
        printf("FINDING on %s that still fails, now as %s. When it was found:\n\n", puzzle,
               finding->signature_now);
    print_finding(stem, is_new ? finding->kind : "", finding->flags);
    if (is_new && finding->origin.mutant && strcmp(finding->kind, DISAGREEMENT) != 0)
        print_target_command(watcher->subject, finding, stem);
    putchar('\n');
    fflush(stdout);
}

static void print_summary(const struct campaign *campaign, bool has_finding) {
    g_autofree char *summary = summarise_campaign(campaign);
    fputs(summary, stdout);
    if (stop_requested())
        printf("Stopped early; the same --out resumes. ");
    if (!campaign->error && !has_finding)
        printf("No %sfindings. ", campaign->record.findings->len ? "new " : "");
    printf("Report: %s/report.html\n", campaign->folder);
}

static char *default_folder(void) {
    g_autoptr(GDateTime) moment = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(moment, "campaigns/%Y%m%d-%H%M%S");
    char *folder = g_strdup(stamp);
    for (int number = 2; path_exists(folder); number++) {
        g_free(folder);
        folder = g_strdup_printf("%s-%d", stamp, number);
    }
    return folder;
}

static int command_merge(int argc, char **argv) {
    const char *out = NULL;
    const struct usage usage = {
        .command = "fuzz merge",
        .operands = "CAMPAIGN... --out DIR",
        .about =
            "Sums campaigns into a new one, with one report and all their findings and boards.",
        .example = "twinsolve fuzz merge night/task-* --out night/all",
        .least_operands = 1,
        .most_operands = SIZE_MAX,
        .flags =
            (const struct flag[]){{"out", "DIR", "the new campaign's folder", .text = &out}, {0}},
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    if (!out)
        refuse(&usage, "--out is needed");
    struct campaign campaign = campaign_new(out);
    bool ok = campaign_open(&campaign) && campaign_merge(&campaign, operands.items, operands.count);
    bool has_finding = open_findings(&campaign.record) > 0;
    if (ok)
        print_summary(&campaign, has_finding);
    int code = conclude(campaign.error, has_finding);
    campaign_close(&campaign);
    return code;
}

int command_fuzz(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "merge") == 0)
        return command_merge(argc - 1, argv + 1);

    struct campaign_plan plan = {.seconds = 60, .seed = fresh_seed(), .on_status = show_status};
    struct filer filer = {.on_finding = show_finding};
    g_autoptr(GPtrArray) solvers = strings_new();
    struct solver_options options = {.solvers = solvers};
    const char *engine = NULL;
    const char *out = NULL;
    const char *junit = NULL;
    const char *markdown = NULL;
    long jobs = core_count();
    const struct flag flags[] = {
        SOLVER_FLAGS(options),
        MUTANT_FLAG(options),
        SANITIZER_FLAG(options),
        {"engine", "libfuzzer|afl", "only this engine", .text = &engine},
        {"time", "SECONDS", "shared by all the runs (default 60)", .positive = &plan.seconds},
        {"jobs", "N", "engines at work at once (default: one a core)", .whole = &jobs, 1, JOBS_MAX},
        {"seed", "S", "the seed (default: a new one)", .seed = &plan.seed},
        {"out", "DIR", "the folder; the same one resumes (default: a new one in campaigns/)",
         .text = &out},
        {"no-corpus", NULL, "start from nothing instead of the corpus", .on = &plan.no_corpus},
        {"keep-going", NULL, "carry on after a finding, and group duplicates",
         .on = &filer.keep_going},
        {"junit", "FILE", "write the results as JUnit XML", .text = &junit},
        {"markdown", "FILE", "append a summary for a pull request", .text = &markdown},
        {0},
    };
    const struct usage usage = {
        .command = "fuzz",
        .operands = "[PUZZLE] [OPTION...]",
        .about =
            "Looks for a board on which a solver disagrees with ref, crashes or hangs: by default\n"
            "every kernel of every puzzle, on both engines. 'twinsolve fuzz merge' sums several\n"
            "campaigns into one.",
        .example = "twinsolve fuzz --solver mine.c --time 20",
        .most_operands = 1,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    const struct puzzle *only = puzzle_argument(&usage, operands.items[0]);
    plan.jobs = (int)jobs;
    plan.engine = engine_argument(&usage, engine);
    g_autoptr(GError) error = NULL;
    if (!may_write_junit(junit, "fuzz", &error) || !may_write_report(markdown, NULL, &error))
        return report_error(error);

    catch_stop_signals();
    g_autofree char *folder = out ? g_strdup(out) : default_folder();
    struct campaign campaign = campaign_new(folder);
    unsigned variants = 1U << sanitized_variant() |
                        (plan.engine ? 1U << plan.engine->variant : 1U << LIBFUZZER | 1U << AFL);
    g_autoptr(Subject) subject = subject_new(&options, only, variants, &campaign.error);
    struct watcher watcher = {.campaign = &campaign, .subject = subject};
    plan.subject = subject;
    filer.campaign = &campaign;
    filer.observer = &watcher;
    if (subject) {
        fprintf(stderr, "Fuzzing for %s with %s, seed %" PRIu64 ", in %s\n",
                duration_of(plan.seconds).text, counted((uint64_t)jobs, "job").text, plan.seed,
                folder);
        uint64_t executions = campaign_run(&filer, &plan);
        progress_clear(&watcher.progress);
        if (executions > 0 || filer.has_met_finding)
            print_summary(&campaign, filer.has_met_finding);
    }
    if (markdown)
        append_campaign_markdown(&campaign, markdown);
    if (junit)
        write_campaign_junit(&campaign, junit);
    int code = conclude(campaign.error, filer.has_met_finding);
    campaign_close(&campaign);
    return code;
}
