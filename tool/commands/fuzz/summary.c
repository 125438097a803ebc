// The results of a campaign: for a person, and as test cases.
#include "tool/commands/fuzz/campaign.h"

enum { LINES_NAMED = 4 };

static void print_unreached(FILE *out, const json_t *coverage) {
    const json_t *files = json_object_get(coverage, "files");
    g_autofree char *here = g_get_current_dir();
    json_int_t named = 0;
    for (size_t f = 0; f < json_array_size(files); f++) {
        const char *path = text_in_json(json_array_get(files, f), "file");
        const json_t *lines = json_object_get(json_array_get(files, f), "unreached");
        path += g_str_has_prefix(path, here) && path[strlen(here)] == '/' ? strlen(here) + 1 : 0;
        for (size_t i = 0; i < json_array_size(lines) && named < LINES_NAMED; i++, named++) {
            const char *text = text_in_json(json_array_get(lines, i), "text");
            g_autofree char *line = g_strdup_printf(
                "%s:%d: %s", path, (int)number_in_json(json_array_get(lines, i), "line"),
                text + strspn(text, " \t"));
            g_autofree char *safe = printable(line, MIN(strlen(line), MAX(76, strlen(path) + 8)));
            fprintf(out, "%s    %s\n", named ? "" : "  Never reached:\n", safe);
        }
    }
    if (unreached_lines(coverage) > named)
        fprintf(out, "    and %s, which the report shows\n",
                counted((uint64_t)(unreached_lines(coverage) - named), "more line").text);
}

static void print_puzzle(FILE *out, const struct record *record, const struct puzzle *puzzle) {
    g_autofree char *solvers = names_asked(record->asked, puzzle);
    if (!*solvers)
        return;
    fprintf(out, "%s:\n", puzzle->name);
    print_asked(out, record->asked, puzzle);
    g_autofree char *last_check = describe_last_check(record, puzzle);
    if (last_check)
        print_folded(out, 2, "%s", last_check);
    const json_t *coverage = json_object_get(record->coverage, puzzle->name);
    double quiet;
    g_autofree char *advice = coverage ? advice_on_running_longer(record, puzzle, &quiet) : NULL;
    if (!advice)
        return;
    g_autofree char *reach = describe_coverage(coverage);
    print_folded(out, 2, "%s", reach);
    print_unreached(out, coverage);
    print_folded(out, 2, "%s", advice);
}

static void print_findings_held(FILE *out, const struct campaign *campaign) {
    const struct record *record = &campaign->record;
    size_t fixed = record->findings->len - open_findings(record, NULL);
    fprintf(out, "The folder holds %s", counted(record->findings->len, "finding").text);
    if (fixed > 0)
        fprintf(out, ", %zu of them fixed", fixed);
    fputs(".\n", out);
    for (size_t i = 0; i < record->findings->len && campaign->selection; i++) {
        const struct finding *finding = finding_at(record, i);
        if (finding->still_fails && !finding->is_retried)
            print_folded(out, 2,
                         "%s/%s was not retried: this call lacks its solver or its "
                         "sanitizer, or cannot read its board.",
                         finding->origin.puzzle->name, finding->name);
    }
}

char *summarise_campaign(const struct campaign *campaign) {
    const struct record *record = &campaign->record;
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    int width = larger(8, (int)strlen(puzzles[0]->name));
    fprintf(out, "%-*s %-10s%14s%13s%8s%9s%10s\n", width, "puzzle", "engine", "executions",
            "/s per core", "corpus", "longest", "findings");
    for (size_t i = 0; i < record->runs->len; i++) {
        const struct run *run = run_at(record, i);
        const char *solvers = origin_solvers(run->origin);
        fprintf(out, "%-*s %-10s%14s%13s%8s%9s%10zu%s%s\n", width, run->origin.puzzle->name,
                run->origin.engine->name, with_commas(run->executions).text,
                with_commas(run_rate(run)).text, with_commas(run->boards).text,
                longest_in_words(longest_answer(run)).text, open_findings(record, run),
                *solvers ? "  " : "", solvers);
    }
    for (int p = 0; puzzles[p]; p++)
        print_puzzle(out, record, puzzles[p]);
    json_t *sources = campaign->selection ? selection_describe_sources(campaign->selection) : NULL;
    print_caveats(out, record->asked, record->skipped, sources ? sources : record->sources);
    json_decref(sources);
    if (record->slow_calls)
        fprintf(out, "%s: each took over a second under the sanitizers.\n",
                counted(record->slow_calls, "slow call").text);
    if (record->findings->len > 0)
        print_findings_held(out, campaign);
    return buffer_close(&buffer);
}

static void add_puzzle_cases(struct results *results, const struct campaign *campaign,
                             const struct puzzle *puzzle) {
    const struct record *record = &campaign->record;
    for (size_t i = 0; i < record->runs->len; i++) {
        const struct run *run = run_at(record, i);
        g_autofree char *name =
            g_strchomp(g_strjoin(" ", run->origin.engine->name, origin_solvers(run->origin), NULL));
        if (run->origin.puzzle == puzzle)
            results_add(results,
                        (struct test_case){.suite = puzzle->name,
                                           .name = name,
                                           .seconds = run->seconds,
                                           .result = run->executions ? CASE_PASSED : CASE_SKIPPED,
                                           .message = "it checked no board"});
    }
    for (size_t i = 0; i < record->findings->len; i++) {
        const struct finding *finding = finding_at(record, i);
        if (finding->origin.puzzle != puzzle)
            continue;
        g_autofree char *stem = finding_stem(campaign->folder, finding);
        g_autofree char *account = account_of(stem);
        g_autofree char *board = g_strconcat(stem, ".in", NULL);
        g_autofree char *command = replay_command("twinsolve", board, finding->flags);
        g_autofree char *detail =
            g_strconcat(account, strcmp(finding->kind, UNREPEATABLE) ? command : "", NULL);
        struct test_case test = {puzzle->name, finding->name, 0,
                                 CASE_PASSED,  finding->kind, detail};
        if (finding->still_fails)
            test.result = finding->is_met ? CASE_FAILED : CASE_SKIPPED;
        test.message = test.result == CASE_SKIPPED ? "not retried" : test.message;
        results_add(results, test);
    }
}

void add_campaign_cases(struct results *results, const struct campaign *campaign) {
    for (int p = 0; puzzles[p]; p++)
        add_puzzle_cases(results, campaign, puzzles[p]);
}
