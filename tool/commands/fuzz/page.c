// report.html.
#include "tool/commands/fuzz/page.h"
#include "tool/commands/fuzz/advice.h"
#include "tool/commands/fuzz/coverage.h"
#include "tool/findings/triage.h"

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
    "dl{display:grid;grid-template-columns:max-content 1fr;gap:.2em 1.4em}\n"
    "dt{color:#555}dd{margin:0;overflow-wrap:anywhere}\n"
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
    uint64_t executions = record_executions(record);
    size_t open = open_findings(record, NULL);
    size_t fixed = record->findings->len - open;
    bool is_bad = open || !executions || strcmp(record->state, "failed") == 0;
    fprintf(out, "<p class=\"verdict%s\">%s in %s", is_bad ? " bad" : "",
            open ? counted(open, "finding") : "No findings", counted(executions, "execution"));
    if (fixed)
        fprintf(out, ", besides %zu fixed", fixed);
    fprintf(out, ". The campaign %s %s.</p>\n",
            strcmp(record->state, "running") == 0 ? "is, or was last seen," : "has", record->state);
}

static void print_runs(FILE *out, const struct record *record) {
    fputs("<table>\n<tr><th>Puzzle<th>Engine<th>Executions<th>A second, per core<th>Boards kept"
          "<th>Longest answer<th>Findings\n",
          out);
    for (size_t i = 0; i < record->runs->len; i++) {
        const struct run *run = run_at(record, i);
        const char *solvers = origin_solvers(run->origin);
        print_markup(out,
                     "<tr><td>%s<td><span style=\"color:%s\">&#9632;</span> "
                     "%s%s%s<td>%s<td>%s<td>%s<td>%s<td>%s\n",
                     run->origin.puzzle->name, colour_of(i), run->origin.engine->name,
                     *solvers ? " with " : "", solvers, with_commas(run->executions),
                     with_commas(run_rate(run)), with_commas(run->boards),
                     longest_in_words(longest_answer(run)),
                     with_commas(open_findings(record, run)));
    }
    fputs("</table>\n", out);
}

static void print_list(FILE *out, const char *term, const GPtrArray *items) {
    if (items->len > 0)
        print_markup(out, "<dt>%s<dd>%s\n", term, strings_join(items, ", "));
}

static void print_what_was_checked(FILE *out, const struct record *record) {
    const json_t *context = record->context;
    fputs("<h2>What was checked</h2>\n<dl>\n", out);
    print_list(out, "Solvers", record->solvers);
    FOR_EACH_PUZZLE (puzzle, record->puzzles) {
        struct buffer buffer;
        print_asked(buffer_open(&buffer), record->asked, puzzle);
        if (describe_over_budget(record, puzzle))
            fputs(describe_over_budget(record, puzzle), buffer.out);
        g_autofree char *asked = buffer_close(&buffer);
        if (*asked)
            print_markup(out, "<dt>Asked on %s<dd>%s\n", puzzle->name, asked);
    }
    print_list(out, "Skipped, since the CPU cannot run them", record->skipped);
    for (size_t i = 0; i < json_array_size(record->sources); i++) {
        const json_t *source = json_array_get(record->sources, i);
        print_markup(
            out, "<dt>Source<dd><code>%s%s%s</code>, SHA-256 %.16s%s\n",
            text_in_json(source, json_object_get(source, "arguments") ? "arguments" : "path"),
            *text_in_json(source, "cflags") ? " " : "", text_in_json(source, "cflags"),
            text_in_json(source, "sha256"),
            json_object_get(source, "built_elsewhere")
                ? ". Part was built elsewhere, and had no coverage and no sanitizers."
                : "");
    }
    if (json_object_size(context))
        print_markup(
            out,
            "<dt>Version<dd>twinsolve %s, source %s\n<dt>Compilers<dd>%s for the plain build; %s "
            "with the %s sanitizer for the engines\n<dt>CPU<dd>%s\n<dt>Date<dd>%s\n",
            text_in_json(context, "library_version"), text_in_json(context, "source_id"),
            text_in_json(context, "compiler"), text_in_json(context, "fuzz_compiler"),
            text_in_json(context, "sanitizer"), text_in_json(context, "cpu_model"),
            text_in_json(context, "date"));
    fprintf(out, "<dt>Slow calls<dd>%s%s\n</dl>\n", with_commas(record->slow_calls),
            record->slow_calls
                ? ": a call took over a second under the sanitizers, and its board was "
                  "tried in the plain build for a hang."
                : "");
}

static void print_coverage(FILE *out, const json_t *coverage) {
    print_markup(out, "<p>%s</p>\n", describe_coverage(coverage));
    const json_t *files = json_object_get(coverage, "files");
    for (size_t f = 0; f < json_array_size(files); f++) {
        const json_t *file = json_array_get(files, f);
        const json_t *unreached = json_object_get(file, "unreached");
        if (json_array_size(unreached) == 0)
            continue;
        print_markup(out, "<p>Never reached in <code>%s</code>:</p>\n<pre>",
                     text_in_json(file, "file"));
        for (size_t i = 0; i < json_array_size(unreached); i++) {
            const json_t *line = json_array_get(unreached, i);
            print_markup(out, "%5d  %s\n", (int)number_in_json(line, "line"),
                         text_in_json(line, "text"));
        }
        fputs("</pre>\n", out);
    }
}

static void print_progress(FILE *out, const struct record *record, const struct puzzle *puzzle) {
    static const char *const titles[] = {"Executions", "Boards kept", "Longest answer"};
    for (int chart = 0; chart < 3; chart++) {
        g_autofree struct series *series = g_new0(struct series, record->runs->len);
        g_autoptr(GPtrArray) points = g_ptr_array_new_with_free_func(g_free);
        for (size_t i = 0; i < record->runs->len; i++) {
            const GArray *timeline = run_at(record, i)->timeline;
            if (run_at(record, i)->origin.puzzle != puzzle)
                continue;
            struct series *line = &series[points->len];
            *line =
                (struct series){colour_of(i), g_new(struct point, timeline->len), timeline->len};
            g_ptr_array_add(points, line->items);
            for (guint s = 0; s < timeline->len; s++) {
                struct sample sample = g_array_index(timeline, struct sample, s);
                const double values[] = {(double)sample.executions, (double)sample.boards,
                                         sample.longest};
                line->items[s] = (struct point){sample.seconds, values[chart]};
            }
        }
        print_line_chart(out, titles[chart], series, points->len);
    }
}

static void print_puzzle(FILE *out, const struct record *record, const struct puzzle *puzzle) {
    uint64_t answers[ANSWER_BINS] = {0};
    bool has_run = false;
    FOR_EACH (struct run *, run, record->runs)
        for (int bin = 0; run->origin.puzzle == puzzle && bin < ANSWER_BINS; bin++) {
            answers[bin] += run->answers[bin];
            has_run = true;
        }
    if (!has_run)
        return;
    print_markup(out, "<h2>Was that enough for %s?</h2>\n", puzzle->name);
    double quiet;
    const char *advice = advice_on_running_longer(record, puzzle, &quiet);
    if (advice)
        fprintf(out, "<p>%s</p>\n", advice);
    const char *last_check = describe_last_check(record, puzzle);
    if (last_check)
        fprintf(out, "<p>%s</p>\n", last_check);
    if (json_object_get(record->coverage, puzzle->name))
        print_coverage(out, json_object_get(record->coverage, puzzle->name));
    print_progress(out, record, puzzle);
    print_answer_chart(out, "Executions by answer", answers, ANSWER_BINS);
}

static void print_picture(FILE *out, const ts_board *board) {
    struct buffer elements;
    struct picture_size size = render_svg(buffer_open(&elements), board, NULL);
    g_autofree char *text = buffer_close(&elements);
    svg_open(out, size);
    fprintf(out, "%s</svg>\n", text);
}

static void print_one_finding(FILE *out, const struct saved_finding *finding,
                              const char *campaign) {
    const struct puzzle *puzzle = finding->origin.puzzle;
    bool is_repeatable = strcmp(finding->kind, UNREPEATABLE) != 0;
    bool is_fixed = is_repeatable && !finding->still_fails;
    print_markup(out, "<h2>%s: %s, %s</h2>\n<p>%sKind: %s. Found by %s, with %s. %s</p>\n",
                 is_fixed ? "Fixed" : "Finding", puzzle->name, finding->name,
                 is_fixed ? "The solver that failed on this board now passes it. " : "",
                 finding->kind, finding->origin.engine->name,
                 counted(finding->duplicates, "duplicate"),
                 finding->is_shrunk ? "Shrunk until nothing more can go." : "Not fully shrunk.");
    const char *stem = finding_stem(campaign, finding);
    const char *path = joined(stem, ".in");
    g_autofree ts_board *board = try_read_board(path, puzzle);
    if (!board) {
        fputs("<p>Its board is no longer in the folder.</p>\n", out);
        return;
    }
    print_markup(out, "<pre>%s</pre>\n", description_of(stem));
    if (puzzle->picture->svg)
        print_picture(out, board);
    const char *command = replay_command("twinsolve", path, finding->flags);
    if (is_repeatable)
        print_markup(out, "<p>From where the campaign was started: <code>%s</code></p>\n", command);
}

void print_page(FILE *out, const struct record *record, const char *campaign) {
    fputs(HEAD, out);
    print_verdict(out, record);
    print_runs(out, record);
    FOR_EACH (struct saved_finding *, finding, record->findings)
        print_one_finding(out, finding, campaign);
    print_what_was_checked(out, record);
    FOR_EACH_PUZZLE (puzzle, record->puzzles)
        print_puzzle(out, record, puzzle);
    fputs("</html>\n", out);
}
