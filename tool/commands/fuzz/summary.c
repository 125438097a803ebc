// The results of a campaign: for a person, and as test cases.
#include "tool/commands/fuzz/advice.h"
#include "tool/commands/fuzz/campaign.h"
#include "tool/commands/fuzz/coverage.h"

enum { LINES_NAMED = 4 };

static void print_unreached(FILE *out, const json_t *coverage) {
    const json_t *files = json_object_get(coverage, "files");
    uint64_t named = 0;
    for (size_t f = 0; f < json_array_size(files); f++) {
        const char *path =
            path_from(text_in_json(json_array_get(files, f), "file"), absolute_path("."));
        const json_t *lines = json_object_get(json_array_get(files, f), "unreached");
        for (size_t i = 0; i < json_array_size(lines) && named < LINES_NAMED; i++, named++) {
            const char *text = text_in_json(json_array_get(lines, i), "text");
            const char *line =
                formatted("%s:%d: %s", path, (int)number_in_json(json_array_get(lines, i), "line"),
                          text + strspn(text, " \t"));
            g_autofree char *safe = printable(line, MIN(strlen(line), MAX(76, strlen(path) + 8)));
            fprintf(out, "%s    %s\n", named ? "" : "  Never reached:\n", safe);
        }
    }
    if (unreached_lines(coverage) > named)
        fprintf(out, "    and %s, which the report shows\n",
                counted(unreached_lines(coverage) - named, "more line"));
}

static void print_puzzle(FILE *out, const struct record *record, const struct puzzle *puzzle) {
    if (!*names_asked(record->asked, puzzle))
        return;
    fprintf(out, "%s:\n", puzzle->name);
    print_asked(out, record->asked, puzzle);
    if (describe_over_budget(record, puzzle))
        print_folded(out, 2, "%s", describe_over_budget(record, puzzle));
    const char *last_check = describe_last_check(record, puzzle);
    if (last_check)
        print_folded(out, 2, "%s", last_check);
    const json_t *coverage = json_object_get(record->coverage, puzzle->name);
    double quiet;
    const char *advice = coverage ? advice_on_running_longer(record, puzzle, &quiet) : NULL;
    if (!advice)
        return;
    print_folded(out, 2, "%s", describe_coverage(coverage));
    print_unreached(out, coverage);
    print_folded(out, 2, "%s", advice);
}

static void print_findings_held(FILE *out, const struct campaign *campaign) {
    const struct record *record = &campaign->record;
    size_t fixed = record->findings->len - open_findings(record, NULL);
    fprintf(out, "The folder holds %s", counted(record->findings->len, "finding"));
    if (fixed > 0)
        fprintf(out, ", %zu of them fixed", fixed);
    fputs(".\n", out);
    FOR_EACH_WHILE (const struct saved_finding *, finding, record->findings, campaign->choice)
        if (finding->still_fails && !finding->is_retried)
            print_folded(out, 2,
                         "%s/%s was not retried: this call lacks its solver, its "
                         "sanitizer or its board.",
                         finding->origin.puzzle->name, finding->name);
}

const char *summarise_campaign(const struct campaign *campaign) {
    const struct record *record = &campaign->record;
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    int width = larger(8, (int)strlen(record->puzzles[0]->name));
    fprintf(out, "%-*s %-10s%14s%13s%8s%9s%10s\n", width, "puzzle", "engine", "executions",
            "/s per core", "corpus", "longest", "findings");
    FOR_EACH (const struct run *, run, record->runs) {
        const char *solvers = origin_solvers(run->origin);
        fprintf(out, "%-*s %-10s%14s%13s%8s%9s%10zu%s%s\n", width, run->origin.puzzle->name,
                run->origin.engine->name, with_commas(run->executions), with_commas(run_rate(run)),
                with_commas(run->boards), longest_in_words(longest_answer(run)),
                open_findings(record, run), *solvers ? "  " : "", solvers);
    }
    FOR_EACH_PUZZLE (puzzle, record->puzzles)
        print_puzzle(out, record, puzzle);
    FOR_EACH_PUZZLE (puzzle, record->puzzles) {
        const GPtrArray *unfinished = campaign->unfinished[puzzle->place];
        if (!campaign->has_met_finding && unfinished && unfinished->len > 0)
            print_folded(out, 0, "Not done on %s: %s.", puzzle->name,
                         strings_join(unfinished, "; "));
    }
    json_t *sources = campaign->choice ? describe_sources(campaign->choice) : NULL;
    print_caveats(out, record->asked, record->skipped, sources ? sources : record->sources);
    json_decref(sources);
    if (record->slow_calls)
        fprintf(out, "%s: each took over a second under the sanitizers.\n",
                counted(record->slow_calls, "slow call"));
    if (record->findings->len > 0)
        print_findings_held(out, campaign);
    return interned(buffer_close(&buffer));
}

static void add_puzzle_cases(struct results *results, const struct campaign *campaign,
                             const struct puzzle *puzzle) {
    const struct record *record = &campaign->record;
    FOR_EACH (const struct run *, run, record->runs) {
        const char *name =
            chomped(joined(run->origin.engine->name, " ", origin_solvers(run->origin)));
        if (run->origin.puzzle == puzzle)
            results_add(results, (struct test_case){puzzle->name, name, run->seconds,
                                                    run->has_run ? CASE_PASSED : CASE_SKIPPED,
                                                    "it checked no board in this call", NULL});
    }
    FOR_EACH (const char *, step, campaign->unfinished[puzzle->place])
        results_add(results, (struct test_case){puzzle->name, step, 0, CASE_SKIPPED,
                                                "the campaign ended before this was done", NULL});
    FOR_EACH (const struct saved_finding *, finding, record->findings) {
        if (finding->origin.puzzle != puzzle)
            continue;
        const char *stem = finding_stem(campaign->folder, finding);
        const char *description = description_of(stem);
        const char *command = replay_command("twinsolve", joined(stem, ".in"), finding->flags);
        const char *detail =
            joined(description, strcmp(finding->kind, UNREPEATABLE) ? command : "");
        struct test_case test = {puzzle->name, finding->name, 0,
                                 CASE_PASSED,  finding->kind, detail};
        if (finding->still_fails)
            test.result = finding->is_met ? CASE_FAILED : CASE_SKIPPED;
        test.message = test.result == CASE_SKIPPED ? "not retried" : test.message;
        results_add(results, test);
    }
}

void add_campaign_cases(struct results *results, const struct campaign *campaign) {
    FOR_EACH_PUZZLE (puzzle, campaign->record.puzzles)
        add_puzzle_cases(results, campaign, puzzle);
}
