#include "tool/base/base.h"

#define MARK "<testsuites name=\"twinsolve %s\""

enum { FAILURES_SHOWN = 5 }; // in Markdown

void results_add(struct results *results, struct test_case test) {
    const char **texts[] = {&test.suite, &test.name, &test.message, &test.detail};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = *texts[i] ? interned(printable(*texts[i], strlen(*texts[i]))) : "";
    g_array_append_val(results->cases, test);
}

static void print_totals(FILE *out, const struct test_case *cases, size_t count, bool is_suite) {
    size_t results[CASE_ERROR + 1] = {0};
    double seconds = 0;
    for (size_t i = 0; i < count; i++) {
        results[cases[i].result]++;
        seconds += cases[i].seconds;
    }
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", count, results[CASE_FAILED],
            results[CASE_ERROR]);
    if (is_suite)
        fprintf(out, " skipped=\"%zu\"", results[CASE_SKIPPED]);
    fprintf(out, " time=\"%.3f\">\n", seconds);
}

static void print_case(FILE *out, const struct test_case *test) {
    static const char *const tags[] = {
        [CASE_FAILED] = "failure", [CASE_SKIPPED] = "skipped", [CASE_ERROR] = "error"};
    print_markup(out, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\"", test->suite,
                 test->name, test->seconds);
    if (test->result == CASE_PASSED)
        fputs("/>\n", out);
    else
        print_markup(out, ">\n      <%s message=\"%s\">%s</%s>\n    </testcase>\n",
                     tags[test->result], test->message, test->detail, tags[test->result]);
}

static const char *junit_of(const struct results *results) {
    const struct test_case *cases = (const struct test_case *)results->cases->data;
    size_t count = results->cases->len;
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    fprintf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" MARK, results->command);
    print_totals(out, cases, count, false);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(cases[end].suite, cases[first].suite) == 0)
            end++;
        print_markup(out, "  <testsuite name=\"%s\"", cases[first].suite);
        print_totals(out, &cases[first], end - first, true);
        if (results->source)
            print_markup(out,
                         "    <properties><property name=\"source\" value=\"%s\"/></properties>\n",
                         results->source);
        for (size_t i = first; i < end; i++)
            print_case(out, &cases[i]);
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
    return interned(buffer_close(&buffer));
}

// As it would look in a terminal.
static void append_block(GString *page, const char *text) {
    g_autofree char *safe = printable(text, strlen(text));
    g_autoptr(GString) fence = g_string_new("```");
    while (strstr(safe, fence->str))
        g_string_append_c(fence, '`');
    g_string_append_printf(page, "%s\n%s\n%s\n\n", fence->str, g_strchomp(safe), fence->str);
}

static const char *markdown_of(const struct results *results, const struct error *error) {
    GString *page = g_string_new("");
    if (error)
        append_block(page, error->message);
    if (results->summary && *results->summary)
        append_block(page, results->summary);
    uint64_t failures = 0;
    for (guint i = 0; i < results->cases->len; i++) {
        const struct test_case *test = &g_array_index(results->cases, struct test_case, i);
        if (test->result != CASE_FAILED || failures++ >= FAILURES_SHOWN)
            continue;
        const char *text = formatted("FAILED on %s: %s (%s)\n%s", test->suite, test->name,
                                     test->message, test->detail);
        append_block(page, text);
    }
    const char *verdict = failures           ? counted(failures, "failure")
                          : stop_requested() ? "stopped early"
                                             : "passed";
    const char *heading = formatted("\n### twinsolve %s: %s\n\n", results->command,
                                    error ? "did not finish" : verdict);
    return text_of(g_string_prepend(page, heading));
}

static void add_error(struct results *results, const char *cause) {
    results_add(results, (struct test_case){.suite = "twinsolve",
                                            .name = results->command,
                                            .result = CASE_ERROR,
                                            .message = cause});
}

// A pipe or a device holds no earlier report, and can take only one.
static bool is_replaced(const char *path) {
    return path && !is_stream(path);
}

static const char *unfinished(const struct results *results) {
    return formatted("twinsolve %s did not finish", results->command);
}

static void reset_junit(struct results *results) {
    results->cases = g_array_new(false, false, sizeof(struct test_case));
    add_error(results, unfinished(results));
    check_report_path(results->junit, formatted(MARK, results->command));
    if (is_replaced(results->junit))
        write_report(results->junit, junit_of(results));
    g_array_set_size(results->cases, 0);
}

static void reset_json(void *context, struct error *) {
    const struct results *results = context;
    check_report_path(results->json, formatted("\"report\": \"twinsolve %s\"", results->command));
    if (is_replaced(results->json))
        results_write_json(results, json_pack("{ss}", "error", unfinished(results)));
}

void results_reset(void *results, struct error *) {
    {
        ON_FAILURE(reset_json, results);
        reset_junit(results);
    }
    reset_json(results, NULL);
}

static void write_markdown(void *context, struct error *error) {
    const struct results *results = context;
    if (results->markdown)
        append_report(results->markdown, markdown_of(results, error));
}

static void write_junit(void *context, struct error *error) {
    struct results *results = context;
    if (error)
        add_error(results, error->message);
    if (results->junit)
        write_report(results->junit, junit_of(results));
}

void results_open(struct results *results) {
    results_reset(results, NULL);
    check_report_path(results->markdown, NULL);
    at_end(write_junit, results);
    at_end(write_markdown, results);
}

void results_write_json(const struct results *results, json_t *fields) {
    json_t *report =
        json_pack("{ss+ si}", "report", "twinsolve ", results->command, "format_version", 1);
    json_object_update_new(report, fields);
    g_autofree char *text = text_of_json(report);
    if (results->json)
        write_report(results->json, text);
}
