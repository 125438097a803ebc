#include "tool/fuzz/summary.h"

#include "tool/base/junit.h"
#include "tool/base/markdown.h"
#include "tool/base/text.h"
#include "tool/checking/finding_files.h"
#include "tool/fuzz/coverage.h"

#include <inttypes.h>

static void print_worth(FILE *out, const struct record *record, const struct puzzle *puzzle) {
    const json_t *coverage = json_object_get(record->coverage, puzzle->name);
    double quiet;
    g_autofree char *advice = coverage ? advice_on_running_longer(record, puzzle, &quiet) : NULL;
    g_autofree char *reach = coverage ? describe_coverage(coverage) : NULL;
    if (advice)
        fprintf(out, "%-8s %s\n%-8s %s\n", puzzle->name, reach, "", advice);
}

char *summarise_campaign(const struct campaign *campaign) {
    const struct record *record = &campaign->record;
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    fprintf(out, "%-9s%-10s%14s%13s%8s%9s%10s\n", "puzzle", "engine", "executions", "/s per core",
            "corpus", "longest", "findings");
    for (size_t i = 0; i < record->runs->len; i++) {
        const struct run *run = run_at(record, i);
        const char *solvers = origin_solvers(run->origin);
        fprintf(out, "%-9s%-10s%14s%13s%8s%9d%10" PRIu64 "%s%s\n", run->origin.puzzle->name,
                run->origin.engine->name, with_commas(run->executions).text,
                with_commas(run_rate(run)).text, with_commas(run->boards).text, longest_answer(run),
                run->findings, *solvers ? "  " : "", solvers);
    }
    print_skipped_kernels(out, record->skipped, record->solvers);
    for (int p = 0; puzzles[p]; p++)
        print_worth(out, record, puzzles[p]);
    if (record->stalls)
        fprintf(out, "%s: an engine stood still for over a second.\n",
                counted(record->stalls, "stall").text);
    size_t fixed = record->findings->len - open_findings(record);
    if (record->findings->len > 0)
        fprintf(out, "The folder holds %s, %zu of them fixed.\n",
                counted(record->findings->len, "finding").text, fixed);
    return buffer_close(&buffer);
}

static void add_puzzle_cases(struct junit *junit, const struct campaign *campaign,
                             const struct puzzle *puzzle) {
    const struct record *record = &campaign->record;
    for (size_t i = 0; i < record->runs->len; i++) {
        const struct run *run = run_at(record, i);
        g_autofree char *name =
            g_strchomp(g_strjoin(" ", run->origin.engine->name, origin_solvers(run->origin), NULL));
        if (run->origin.puzzle == puzzle)
            junit_add(junit,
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
        struct test_case test = {.suite = puzzle->name,
                                 .name = finding->name,
                                 .seconds = 0,
                                 .result = CASE_PASSED,
                                 .message = finding->kind,
                                 .detail = account};
        if (finding->still_fails)
            test.result = finding->is_met ? CASE_FAILED : CASE_SKIPPED;
        junit_add(junit, test);
    }
}

bool write_campaign_junit(struct campaign *campaign, const char *path) {
    struct junit *junit = junit_new("fuzz");
    for (int p = 0; puzzles[p]; p++)
        add_puzzle_cases(junit, campaign, puzzles[p]);
    bool written = junit_write(junit, path, &campaign->error);
    junit_free(junit);
    return written;
}

bool append_campaign_markdown(struct campaign *campaign, const char *path) {
    const struct record *record = &campaign->record;
    g_autoptr(GString) details = g_string_new("");
    size_t met = 0;
    for (size_t i = 0; i < record->findings->len; i++) {
        const struct finding *finding = finding_at(record, i);
        if (!finding->is_met)
            continue;
        met++;
        g_autofree char *stem = finding_stem(campaign->folder, finding);
        g_autofree char *board = g_strconcat(stem, ".in", NULL);
        g_autofree char *account = account_of(stem);
        g_autofree char *command = replay_command("twinsolve", board, finding->flags);
        g_autofree char *text =
            g_strconcat(account, strcmp(finding->kind, UNREPEATABLE) ? command : "", NULL);
        g_string_append_printf(details, "Finding on %s: %s\n\n", finding->origin.puzzle->name,
                               finding->name);
        markdown_block(details, text);
    }
    GString *page =
        markdown_new("fuzz", met ? counted(met, "finding").text : "no findings", campaign->error);
    g_autofree char *summary = summarise_campaign(campaign);
    if (record->runs->len > 0)
        markdown_block(page, summary);
    g_string_append(page, details->str);
    return markdown_append(page, path, &campaign->error);
}
