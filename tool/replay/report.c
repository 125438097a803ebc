#include "tool/replay/report.h"

#include "tool/base/markdown.h"
#include "tool/base/text.h"

size_t failed_cases(const struct replay *replay) {
    size_t failed = 0;
    for (guint i = 0; i < replay->cases->len; i++)
        failed += ((const struct replay_case *)replay->cases->pdata[i])->failures > 0;
    return failed;
}

struct totals {
    size_t cases, boards, answered, failures;
};

static struct totals totals_of(const struct replay *replay, const struct puzzle *puzzle) {
    struct totals totals = {0};
    for (guint i = 0; i < replay->cases->len; i++) {
        const struct replay_case *test = replay->cases->pdata[i];
        if (test->puzzle != puzzle)
            continue;
        totals.cases++;
        totals.boards += test->boards->len;
        totals.answered += test->answered;
        totals.failures += test->failures;
    }
    return totals;
}

static void summarise_puzzle(FILE *out, const struct replay *replay, const struct puzzle *puzzle) {
    struct totals totals = totals_of(replay, puzzle);
    if (totals.cases == 0)
        return;
    g_autoptr(GPtrArray) names = subject_names(replay->subject, puzzle, true);
    g_autofree char *solvers = strings_join(names, ", ");
    fprintf(out, "%-8s %s, %s with a stored answer: ", puzzle->name,
            counted(totals.boards, "board").text, with_commas(totals.answered).text);
    if (totals.failures > 0)
        fprintf(out, "%s\n", counted(totals.failures, "failure").text);
    else
        fprintf(out, "ref, %s agree\n", solvers);

    g_autoptr(GPtrArray) skipped = strings_new();
    g_autoptr(GPtrArray) checked = strings_new();
    subject_list_skipped(replay->subject, puzzle, skipped);
    subject_list_checked(replay->subject, puzzle, true, checked);
    print_skipped_kernels(out, skipped, checked);
}

char *summarise_replay(const struct replay *replay) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (int p = 0; puzzles[p]; p++)
        summarise_puzzle(out, replay, puzzles[p]);
    if (replay->passed_over > 0)
        fprintf(out, "Passed over: %s of another puzzle, or not legal.\n",
                counted(replay->passed_over, "board").text);
    if (replay->why_not_sanitized)
        fprintf(out, "There is no sanitized build, so only the plain one was checked: %s\n",
                replay->why_not_sanitized->message);
    else
        fprintf(out, "Checked in the plain build, and again under %s.\n",
                replay->subject->memory_folder ? "MemorySanitizer" : "ASan and UBSan");
    return buffer_close(&buffer);
}

static const char *relative_name(const char *path, const char *base) {
    size_t length = strlen(base);
    return strncmp(path, base, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

static char *message_of(const struct replay_case *test) {
    if (!test->failure)
        return g_strdup("wrong stored answer");
    return g_strdup_printf("%s: %s", test->failure->solver, test->failure->kind);
}

void add_replay_cases(struct junit *junit, const struct replay *replay, const char *base) {
    for (int p = 0; puzzles[p]; p++) {
        struct totals totals = totals_of(replay, puzzles[p]);
        for (guint i = 0; i < replay->cases->len; i++) {
            const struct replay_case *test = replay->cases->pdata[i];
            if (test->puzzle != puzzles[p])
                continue;
            // The boards of a puzzle are checked together, so each file gets its share of the time.
            double seconds = replay->seconds[p] * test->boards->len / (double)MAX(totals.boards, 1);
            g_autofree char *message = message_of(test);
            junit_add(junit,
                      (struct test_case){.suite = puzzles[p]->name,
                                         .name = relative_name(test->path, base),
                                         .seconds = seconds,
                                         .result = test->failures ? CASE_FAILED : CASE_PASSED,
                                         .message = message,
                                         .detail = test->account});
        }
        g_autoptr(GPtrArray) skipped = strings_new();
        if (totals.cases > 0)
            subject_list_skipped(replay->subject, puzzles[p], skipped);
        for (guint i = 0; i < skipped->len; i++) {
            g_autofree char *name = g_strconcat("kernel ", base_name(skipped->pdata[i]), NULL);
            junit_add(junit, (struct test_case){.suite = puzzles[p]->name,
                                                .name = name,
                                                .result = CASE_SKIPPED,
                                                .message = "this CPU cannot run it"});
        }
    }
}

bool append_replay_markdown(const struct replay *replay, const char *path, GError **error) {
    enum { SHOWN = 5 };
    size_t failed = failed_cases(replay);
    g_autofree char *verdict =
        failed ? g_strdup_printf("%s failed", counted(failed, "file").text) : g_strdup("passed");
    GString *page = markdown_new("replay", verdict, *error);
    g_autofree char *summary = summarise_replay(replay);
    if (!*error)
        markdown_block(page, summary);
    for (guint i = 0, shown = 0; i < replay->cases->len && shown < SHOWN; i++) {
        const struct replay_case *test = replay->cases->pdata[i];
        if (!test->failures)
            continue;
        shown++;
        g_string_append(page, "Failed: ");
        markdown_text(page, test->path);
        g_string_append(page, "\n\n");
        markdown_block(page, test->account);
    }
    return markdown_append(page, path, error);
}
