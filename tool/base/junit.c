#include "tool/base/junit.h"

#include "tool/base/files.h"
#include "tool/base/text.h"

#define MARK "<testsuites name=\"twinsolve %s\""

struct junit *junit_new(const char *command) {
    struct junit *junit = g_new0(struct junit, 1);
    junit->title = g_strdup(command);
    junit->cases = g_array_new(false, false, sizeof(struct test_case));
    junit->texts = g_string_chunk_new(4096);
    return junit;
}

void junit_free(struct junit *junit) {
    g_free(junit->title);
    g_array_unref(junit->cases);
    g_string_chunk_free(junit->texts);
    g_free(junit);
}

void junit_add(struct junit *junit, struct test_case test) {
    const char **texts[] = {&test.suite, &test.name, &test.message, &test.detail};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *text = *texts[i] ? printable(*texts[i], strlen(*texts[i])) : g_strdup("");
        *texts[i] = g_string_chunk_insert_const(junit->texts, text);
    }
    g_array_append_val(junit->cases, test);
}

bool may_write_junit(const char *path, const char *command, GError **error) {
    g_autofree char *mark = g_strdup_printf(MARK, command);
    return may_write_report(path, mark, error);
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

bool junit_write(struct junit *junit, const char *path, GError **error) {
    if (*error)
        junit_add(junit, (struct test_case){.suite = "twinsolve",
                                            .name = junit->title,
                                            .result = CASE_ERROR,
                                            .message = (*error)->message});
    const struct test_case *cases = (const struct test_case *)junit->cases->data;
    size_t count = junit->cases->len;
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    fprintf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" MARK, junit->title);
    print_totals(out, cases, count, false);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(cases[end].suite, cases[first].suite) == 0)
            end++;
        print_markup(out, "  <testsuite name=\"%s\"", cases[first].suite);
        print_totals(out, &cases[first], end - first, true);
        if (junit->source)
            print_markup(out,
                         "    <properties><property name=\"source\" value=\"%s\"/></properties>\n",
                         junit->source);
        for (size_t i = first; i < end; i++)
            print_case(out, &cases[i]);
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
    g_autofree char *text = buffer_close(&buffer);
    return write_report(path, text, error);
}
