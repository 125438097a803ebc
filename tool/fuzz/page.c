// report.html: one file, with no script and nothing to fetch.
#include "tool/base/text.h"
#include "tool/fuzz/campaign.h"
#include "tool/fuzz/chart.h"

#include <string.h>

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>twinsolve campaign</title>\n<style>\n"
    "body{font:15px/1.5 system-ui,sans-serif;color:#111;background:#fff;max-width:960px;"
    "margin:2em auto;padding:0 1em}\n"
    "h2{border-top:1px solid #ddd;padding-top:.8em;margin-top:1.4em}\n"
    "svg{max-width:100%;height:auto;vertical-align:top}\n"
    "table{border-collapse:collapse;display:block;overflow-x:auto}\n"
    "td,th{padding:.2em 1.4em .2em 0;text-align:right;white-space:nowrap}\n"
    "th{white-space:normal;vertical-align:bottom}\n"
    "td:nth-child(-n+2),th:nth-child(-n+2){text-align:left}\n"
    "pre{background:#f4f4f4;padding:.8em;overflow-x:auto}\n"
    ".verdict{font-size:1.2em;padding:.5em .8em;border-left:5px solid #2a7d46;background:#eef7f0}\n"
    ".bad{border-color:#b3261e;background:#fcefee}\n"
    "</style>\n<h1>twinsolve campaign</h1>\n";

static const char *colour_of(size_t run) {
    static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73",
                                          "#cc79a7", "#e69f00", "#555"};
    return colours[run % (sizeof colours / sizeof *colours)];
}

static void print_verdict(FILE *out, const struct record *record) {
    uint64_t executions = 0;
    for (size_t i = 0; i < record->runs.count; i++)
        executions += record->runs.items[i].executions;
    bool is_bad = record->findings.count || !executions || strcmp(record->state, "failed") == 0;
    fprintf(out, "<p class=\"verdict%s\">%s in %s. The campaign %s %s.</p>\n", is_bad ? " bad" : "",
            record->findings.count ? counted(record->findings.count, "finding").text
                                   : "No findings",
            counted(executions, "execution").text,
            strcmp(record->state, "running") == 0 ? "is, or was last seen," : "has", record->state);
    for (size_t i = 0; i < record->skipped.count; i++) {
        fputs("<p>Skipped, since the CPU cannot run it: the kernel ", out);
        print_xml(out, record->skipped.items[i]);
        fputs(".</p>\n", out);
    }
}

static void print_runs(FILE *out, const struct record *record) {
    fputs("<table>\n<tr><th>Puzzle<th>Engine<th>Executions<th>A second, per core<th>Boards kept"
          "<th>Longest answer<th>Findings\n",
          out);
    for (size_t i = 0; i < record->runs.count; i++) {
        const struct run *run = &record->runs.items[i];
        fprintf(out,
                "<tr><td>%s<td><span style=\"color:%s\">&#9632;</span> "
                "%s%s%s<td>%s<td>%s<td>%s<td>%d<td>%s\n",
                run->puzzle->name, colour_of(i), run->engine->name, *run->mutant ? " with " : "",
                run->mutant, with_commas(run->executions).text, with_commas(run_rate(run)).text,
                with_commas(run->boards).text, longest_answer(run),
                with_commas(run->findings).text);
    }
    fputs("</table>\n", out);
}

static void print_progress(FILE *out, const struct record *record, const struct puzzle *puzzle) {
    static const char *const titles[] = {"Executions", "Boards kept", "Longest answer"};
    for (int chart = 0; chart < 3; chart++) {
        struct series *series = allocate(record->runs.count, sizeof *series);
        size_t count = 0;
        for (size_t i = 0; i < record->runs.count; i++) {
            const struct run *run = &record->runs.items[i];
            if (run->puzzle != puzzle)
                continue;
            struct series *line = &series[count++];
            line->colour = colour_of(i);
            for (size_t s = 0; s < run->timeline.count; s++) {
                struct sample sample = run->timeline.items[s];
                const double values[] = {(double)sample.executions, (double)sample.boards,
                                         sample.longest};
                *APPEND(line) = (struct point){sample.seconds, values[chart]};
            }
        }
        print_line_chart(out, titles[chart], series, count);
        while (count > 0)
            free(series[--count].items);
        free(series);
    }
}

static void print_puzzle(FILE *out, const struct record *record, const struct puzzle *puzzle) {
    uint64_t answers[ANSWER_BINS] = {0};
    bool has_run = false;
    for (size_t i = 0; i < record->runs.count; i++)
        for (int bin = 0; record->runs.items[i].puzzle == puzzle && bin < ANSWER_BINS; bin++) {
            answers[bin] += record->runs.items[i].answers[bin];
            has_run = true;
        }
    if (!has_run)
        return;
    fprintf(out, "<h2>Progress on %s</h2>\n", puzzle->name);
    print_progress(out, record, puzzle);
    print_answer_chart(out, "Executions by answer", answers, ANSWER_BINS);
}

static void print_finding(FILE *out, const struct finding *finding, const char *campaign) {
    const struct puzzle *puzzle = finding->puzzle;
    fprintf(out, "<h2>Finding: %s, %s</h2>\n<p>Kind: %s. Found by %s, with %s. %s</p>\n",
            puzzle->name, finding->name, finding->kind, finding->engine->name,
            counted(finding->duplicates, "duplicate").text,
            finding->is_shrunk ? "Shrunk until nothing more can go." : "Not fully shrunk.");
    ts_board board;
    struct path stem = finding_stem(campaign, finding);
    if (!read_one_board(path_of("%s.in", stem.text).text, puzzle, &board)) {
        fputs("<p>Its board is no longer in the folder.</p>\n", out);
        return;
    }
    char *account = account_of(finding, campaign);
    fputs("<pre>", out);
    print_xml(out, account);
    free(account);
    fputs("</pre>\n", out);
    struct trail trail;
    best_trail(puzzle, &board, &trail);
    svg_open(out, puzzle->picture->svg_size(&board, &trail));
    puzzle->picture->svg(out, &board, &trail);
    fprintf(out,
            "</svg>\n<p>In the campaign's folder: <code>twinsolve replay "
            "findings/%s/%s.in%s%s</code></p>\n",
            puzzle->name, finding->name, mutant_named(puzzle, finding->mutant) ? " --mutant " : "",
            mutant_named(puzzle, finding->mutant) ? finding->mutant : "");
}

void print_page(FILE *out, const struct record *record, const char *campaign) {
    fputs(HEAD, out);
    print_verdict(out, record);
    print_runs(out, record);
    for (size_t i = 0; i < record->findings.count; i++)
        print_finding(out, &record->findings.items[i], campaign);
    for (int p = 0; puzzles[p]; p++)
        print_puzzle(out, record, puzzles[p]);
    fputs("</html>\n", out);
}
