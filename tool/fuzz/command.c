#include "fuzz/engine/injected_faults.h"
#include "tool/base/clock.h"
#include "tool/commands.h"
#include "tool/fuzz/campaign.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

struct watcher {
    struct progress progress;
    const struct campaign *campaign;
};

static void show_status(void *observer, const struct campaign_status *status) {
    struct watcher *watcher = observer;
    progress_show(&watcher->progress, "%s, %s: %s exec/s, corpus %s, longest %d, %s left",
                  status->puzzle->name, status->engines,
                  with_commas((uint64_t)status->executions_a_second).text,
                  with_commas(status->boards).text, status->longest,
                  duration_of(status->seconds_left).text);
}

// Only the target has the sanitizers, and only the harness has the drills.
static void print_target_command(const struct finding *finding, const char *stem) {
    if (*finding->mutant)
        printf(ENV_MUTANT "=%s ", finding->mutant);
    print_shell_word(stdout, target_path(finding->puzzle, finding->engine->name).text);
    putchar(' ');
    print_shell_word(stdout, path_absolute(path_of("%s.bytes", stem).text).text);
    putchar('\n');
}

static void show_finding(void *observer, const struct finding *finding) {
    struct watcher *watcher = observer;
    progress_clear(&watcher->progress);
    struct path stem = finding_stem(watcher->campaign->folder, finding);
    struct path board = path_of("%s.in", stem.text);
    char *account = account_of(finding, watcher->campaign->folder);
    printf("FINDING on %s by %s: %s (%s, %s)\n\n%s\nSaved as %s\nTo reproduce: ",
           finding->puzzle->name, finding->engine->name, finding->signature, finding->kind,
           finding->is_shrunk ? "shrunk" : "not fully shrunk", account, board.text);
    free(account);
    if (strcmp(finding->kind, "disagreement") == 0)
        print_replay_command(stdout, board.text, finding->mutant);
    else
        print_target_command(finding, stem.text);
    putchar('\n');
    fflush(stdout);
}

static void print_summary(const struct campaign *campaign) {
    const struct record *record = &campaign->record;
    printf("%-9s%-10s%14s%13s%8s%9s%10s\n", "puzzle", "engine", "executions", "/s per core",
           "corpus", "longest", "findings");
    for (size_t i = 0; i < record->runs.count; i++) {
        const struct run *run = &record->runs.items[i];
        printf("%-9s%-10s%14s%13s%8s%9d%10" PRIu64 "%s%s\n", run->puzzle->name, run->engine->name,
               with_commas(run->executions).text, with_commas(run_rate(run)).text,
               with_commas(run->boards).text, longest_answer(run), run->findings,
               *run->mutant ? "  " : "", run->mutant);
    }
    print_skipped_kernels(&record->skipped);
    if (stop_requested())
        printf("Stopped early; the same --out resumes. ");
    if (campaign->trouble.code == EXIT_CLEAN && !campaign->has_met_finding)
        printf("No %sfindings. ", record->findings.count ? "new " : "");
    if (record->findings.count > 0)
        printf("The folder holds %s. ", counted(record->findings.count, "finding").text);
    printf("Report: %s/report.html\n", campaign->folder);
}

static struct path default_folder(void) {
    char stamp[32];
    time_t seconds = time(NULL);
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime(&seconds));
    struct path folder = path_of("campaigns/%s", stamp);
    for (int number = 2; path_exists(folder.text); number++)
        folder = path_of("campaigns/%s-%d", stamp, number);
    return folder;
}

static int conclude(struct campaign *campaign, bool ok) {
    if (campaign->executions > 0)
        print_summary(campaign);
    campaign_close(campaign);
    return !ok                         ? report_trouble(&campaign->trouble)
           : campaign->has_met_finding ? EXIT_FINDING
                                       : EXIT_CLEAN;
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
    struct campaign campaign = {0};
    return conclude(&campaign, campaign_open(&campaign, out) &&
                                   campaign_merge(&campaign, operands.items, operands.count));
}

int command_fuzz(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "merge") == 0)
        return command_merge(argc - 1, argv + 1);
    struct campaign_plan plan = {.mutant = "", .seconds = 60, .seed = fresh_seed()};
    const char *engine = NULL;
    const char *out = NULL;
    long jobs = core_count();
    const struct flag flags[] = {
        {"engine", "libfuzzer|afl", "only this engine", .text = &engine},
        {"time", "SECONDS", "shared by all the runs (default 60)", .positive = &plan.seconds},
        {"jobs", "N", "engines at work at once (default: one a core)", .whole = &jobs, 1, JOBS_MAX},
        {"seed", "S", "the seed (default: a new one)", .seed = &plan.seed},
        {"out", "DIR", "the folder; the same one resumes (default: a new one in campaigns/)",
         .text = &out},
        {"mutant", "NAME", "put this planted bug in fast's place", .text = &plan.mutant},
        {"no-corpus", NULL, "start from nothing instead of the corpus", .on = &plan.no_corpus},
        {"keep-going", NULL, "carry on after a finding, and group duplicates",
         .on = &plan.keep_going},
        {0},
    };
    const struct usage usage = {
        .command = "fuzz",
        .operands = "[PUZZLE] [OPTION...]",
        .about =
            "Looks for a board on which fast and ref disagree, by default for both puzzles on\n"
            "both engines. 'twinsolve fuzz merge' sums several campaigns into one.",
        .example = "twinsolve fuzz marbles --mutant allows-11 --no-corpus",
        .most_operands = 1,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    plan.puzzle = puzzle_argument(&usage, operands.items[0]);
    plan.jobs = (int)jobs;
    plan.engine = engine_argument(&usage, engine);
    if (*plan.mutant && !drill_named(plan.mutant))
        mutant_argument(&usage, plan.puzzle, plan.mutant);

    struct path folder = out ? path_of("%s", out) : default_folder();
    struct campaign campaign = {.plan = plan, .on_status = show_status, .on_finding = show_finding};
    struct watcher watcher = {.campaign = &campaign};
    campaign.observer = &watcher;
    catch_stop_signals();
    fprintf(stderr, "Fuzzing for %s with %s, seed %" PRIu64 ", in %s\n",
            duration_of(plan.seconds).text, counted((uint64_t)jobs, "job").text, plan.seed,
            folder.text);
    bool ok = campaign_run(&campaign, folder.text);
    progress_clear(&watcher.progress);
    return conclude(&campaign, ok);
}
