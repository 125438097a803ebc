#include "tool/commands/commands.h"
#include "tool/commands/fuzz/campaign.h"

// The injected faults are there to show the engine's own target at work.
static void print_target_command(const struct choice *choice, const struct saved_finding *finding,
                                 const char *stem) {
    g_autoptr(GString) command = g_string_new("");
    const char *target =
        target_path(selection_for(choice, finding->origin.puzzle), finding->origin.engine);
    append_shell_word(command, target);
    append_shell_word(command, absolute_path(joined(stem, ".bytes"))); // AFL++ misreads some names
    printf("In the fuzz target: " ENV_SOLVER "=%s %s\n", finding->origin.mutant, command->str);
}

static void show_finding(struct campaign *campaign, const struct saved_finding *finding,
                         bool is_new) {
    progress_clear();
    const char *stem = finding_stem(campaign->folder, finding);
    printf("%sFINDING%s on %s ", styled(stdout, RED), styled(stdout, PLAIN_TEXT),
           finding->origin.puzzle->name);
    if (is_new)
        printf("by %s: %s (%s, %s)\n\n", finding->origin.engine->name, finding->name, finding->kind,
               finding->is_shrunk ? "shrunk" : "not fully shrunk");
    else
        printf("that still fails: %s%s%s. When it was found:\n\n", finding->name,
               finding->signature_now == finding->signature ? "" : ", now as ",
               finding->signature_now == finding->signature ? "" : finding->signature_now);
    print_finding(stem, is_new ? finding->kind : "", finding->flags);
    if (is_new && finding->origin.mutant && strcmp(finding->kind, DISAGREEMENT) != 0)
        print_target_command(campaign->choice, finding, stem);
    putchar('\n');
    fflush(stdout);
}

// Returns the summary.
static const char *print_summary(const struct campaign *campaign, bool is_clean) {
    const char *summary = summarise_campaign(campaign);
    fputs(summary, stdout);
    if (stop_requested())
        printf("Stopped early; the same --out resumes. ");
    if (is_clean)
        printf("%sNo %sfindings.%s ", styled(stdout, GREEN),
               campaign->record.findings->len ? "new " : "", styled(stdout, PLAIN_TEXT));
    printf("Report: %s/report.html\n", campaign->folder);
    return summary;
}

static void sum_up(void *context, struct error *error) {
    struct campaign *campaign = context;
    progress_clear();
    if (campaign->executions > 0 || campaign->has_met_finding)
        campaign->results.summary = print_summary(campaign, !error && !campaign->has_met_finding);
    add_campaign_cases(&campaign->results, campaign);
}

static void command_merge(int argc, char **argv) {
    const char *out = NULL;
    const char *problem = NULL;
    const struct flag flags[] = {
        {"out", "DIR", "the new campaign's folder", .text = &out},
        {"problem", "FILE", "the campaigns' puzzle, if it is your own", .text = &problem},
        {0},
    };
    const struct usage usage = {
        .command = "fuzz merge",
        .operands = "CAMPAIGN... --out DIR",
        .about =
            "Sums campaigns into a new one, with one report and all their findings and boards.",
        .example = "twinsolve fuzz merge night/task-* --out night/all",
        .least_operands = 1,
        .most_operands = SIZE_MAX,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    if (!out)
        refuse(&usage, "--out is needed");
    const struct puzzle *named = NULL;
    if (problem)
        problem_argument(&usage, problem, &named);
    struct campaign campaign = campaign_new(out);
    campaign.record.puzzles = puzzles_beside(named);
    campaign_open(&campaign);
    campaign_merge(&campaign, operands.items, operands.count);
    bool has_finding = open_findings(&campaign.record, NULL) > 0;
    print_summary(&campaign, !has_finding);
    conclude(has_finding);
}

void command_fuzz(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "merge") == 0)
        command_merge(argc - 1, argv + 1);

    struct campaign campaign = campaign_new(NULL);
    campaign.seconds = 60;
    campaign.seed = fresh_seed();
    campaign.on_finding = show_finding;
    struct solver_options options = solver_options_new();
    campaign.results.command = "fuzz";
    const char *engine = NULL;
    g_autoptr(GPtrArray) samples = strings_new();
    long jobs = core_count();
    const struct flag flags[] = {
        SOLVER_FLAGS(options),
        MUTANT_FLAG(options),
        SANITIZER_FLAG(options),
        {"engine", "libfuzzer|afl", "only this engine", .text = &engine},
        {"time", "SECONDS", "for the whole campaign (default 60)", .positive = &campaign.seconds},
        {"jobs", "N", "engines at work at once (default: one a core)", .whole = &jobs, 1, JOBS_MAX},
        {"seed", "S", "the seed (default: a new one)", .seed = &campaign.seed},
        {"out", "DIR", "the folder; the same one resumes (default: a new one in campaigns/)",
         .text = &campaign.folder},
        SAMPLES_FLAG(samples),
        {"no-corpus", NULL, "start from nothing instead of the corpus", .on = &campaign.no_corpus},
        {"keep-going", NULL, "carry on after a finding, and group duplicates",
         .on = &campaign.keep_going},
        JUNIT_FLAG(campaign.results),
        MARKDOWN_FLAG(campaign.results),
        {0},
    };
    const struct usage usage = {
        .command = "fuzz",
        .operands = "[PUZZLE | RULES.c] [OPTION...]",
        .about =
            "Looks for a board on which a solver disagrees with ref, crashes or hangs: by default\n"
            "every kernel of every puzzle, on both engines. 'twinsolve fuzz merge' sums several\n"
            "campaigns into one.",
        .example = "twinsolve fuzz --solver mine.c --time 20",
        .most_operands = 1,
        .flags = flags,
        .results = &campaign.results,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    campaign.jobs = (int)jobs;
    campaign.engine = engine_argument(&usage, engine);
    results_open(&campaign.results);
    at_end(sum_up, &campaign);
    at_end(mark_as_failed, &campaign);

    catch_stop_signals();
    options.variants = 1U << SANITIZED | 1U << COVERAGE;
    options.emulates = !options.mutant && options.solvers->len == 0;
    name_problem(&usage, operands.items[0], &options);
    take_samples(samples, options.puzzle);
    campaign.record.puzzles = puzzles_beside(options.puzzle);
    campaign.choice = choice_new(&options);
    campaign_run(&campaign);
    conclude(campaign.has_met_finding);
}
