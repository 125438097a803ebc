// The results of a replay: for a person, and for other programs.
#include "tool/base/terminal.h"
#include "tool/commands/replay/replay.h"

#include <errno.h>

enum { FILES_NAMED = 4 }; // for each puzzle

static const double SHRINK_SECONDS = 3;

static char *message_of(const struct replay_case *test) {
    if (!test->failure)
        return g_strdup("wrong stored answer");
    return g_strdup_printf("%s: %s", test->failure->solver, test->failure->kind);
}

static void show_failure(const struct replay *replay, const struct replay_case *test,
                         const char *whole_command) {
    const char *own = selection_flags(replay->selection, test->puzzle);
    g_autofree char *flags =
        replay->problem && !strstr(own, "--problem")
            ? g_strconcat(own, *own ? " " : "", "--problem ", replay->problem->name, NULL)
            : g_strdup(own);
    g_autofree char *command = replay_command(program_invocation_name, test->path, flags);
    // Each step with a hang would have to be waited out.
    struct triage triage;
    g_autoptr(GError) error = NULL;
    g_autoptr(Evidence) evidence =
        test->failure && !test->is_in_history && !is_of_kind(test->failure, HANG)
            ? examine_run(&triage, test->run, test->failure, &error)
            : NULL;
    bool needs_others = evidence && (is_of_kind(evidence->failure, UNREPEATABLE) ||
                                     (evidence->history && !test->failure->period));
    if (evidence && !needs_others)
        shrink_evidence(&triage, evidence, SHRINK_SECONDS);
    bool is_smaller = evidence && !needs_others &&
                      board_hash(evidence->failure->board) != board_hash(test->failure->board);
    printf("\n%s%s:\n%s%sTo reproduce: %s\n\n", is_smaller ? "Shrunk from " : "In ", test->path,
           is_smaller ? evidence->failure->account : test->account,
           needs_others ? "This board passes alone, so the boards before it, or beside it in a "
                          "batch, play a part.\n"
                        : "",
           needs_others ? whole_command : command);
}

// Of the files that fail, the one to show has the least to read.
void print_failures(const struct replay *replay, const char *whole_command) {
    const struct replay_case *shown = NULL;
    for (int p = 0; puzzles[p]; p++) {
        uint64_t count = 0;
        for (guint i = 0; i < replay->cases->len; i++) {
            const struct replay_case *test = replay->cases->pdata[i];
            if (test->puzzle != puzzles[p] || !test->failures)
                continue;
            g_autofree char *message = message_of(test);
            if (count++ < FILES_NAMED)
                printf("%sFAILED%s %s (%s)\n", styled(stdout, RED).text,
                       styled(stdout, PLAIN_TEXT).text, test->path, message);
            // Only the first few reports of a sanitizer name their lines.
            bool is_disagreement = !test->failure || is_of_kind(test->failure, DISAGREEMENT);
            if (!shown || (is_disagreement && strlen(test->account) < strlen(shown->account)))
                shown = test;
        }
        if (count > FILES_NAMED)
            printf("... and %s of %s; --junit lists them all.\n",
                   counted(count - FILES_NAMED, "more file").text, puzzles[p]->name);
    }
    if (shown)
        show_failure(replay, shown, whole_command);
}

struct totals {
    size_t cases, boards, repeats, answered, failures;
};

static struct totals totals_of(const struct replay *replay, const struct puzzle *puzzle) {
    struct totals totals = {0};
    g_autoptr(GHashTable) seen = hashes_new();
    for (guint i = 0; i < replay->cases->len; i++) {
        const struct replay_case *test = replay->cases->pdata[i];
        if (test->puzzle != puzzle)
            continue;
        totals.cases++;
        for (guint b = 0; b < test->boards->len; b++)
            totals.repeats += !hashes_add(seen, board_hash(test->boards->pdata[b]));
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
    g_autofree char *solvers = names_asked(replay->asked, puzzle);
    g_autofree char *agreement = g_strdup_printf(
        "%s, %s agree", were_all_by_ref(replay->asked, puzzle) ? "ref" : "textbook", solvers);
    g_autofree char *repeats =
        totals.repeats ? g_strdup_printf(" and %s", counted(totals.repeats, "repeat").text) : NULL;
    g_autofree char *line =
        g_strdup_printf("%-8s %s%s, %s with a stored answer:", puzzle->name,
                        counted(totals.boards - totals.repeats, "board").text,
                        repeats ? repeats : "", with_commas(totals.answered).text);
    struct words failures = counted(totals.failures, "failure");
    const char *verdict = totals.failures ? failures.text : agreement;
    fprintf(out, "%s%s%s\n", line, strlen(line) + strlen(verdict) < 80 ? " " : "\n  ", verdict);
    print_asked(out, replay->asked, puzzle);
}

// Those of the puzzles that had boards.
static GPtrArray *skipped_kernels(const struct replay *replay) {
    GPtrArray *skipped = strings_new();
    for (guint i = 0; i < replay->selection->skipped->len; i++) {
        const char *kernel = replay->selection->skipped->pdata[i];
        g_autofree char *puzzle = g_path_get_dirname(kernel);
        if (totals_of(replay, puzzle_named(puzzle)).cases > 0)
            strings_add(skipped, "%s", kernel);
    }
    return skipped;
}

// Whether all the code under test was built with the sanitizers, and ran so to the end.
static bool is_all_sanitized(const struct replay *replay) {
    bool is_all = replay->runs->len > 0 && !replay->no_sanitizers && !replay->has_hang;
    for (guint i = 0; is_all && i < replay->selection->sources->len; i++)
        is_all = ((struct source *)replay->selection->sources->pdata[i])->built_elsewhere->len == 0;
    return is_all;
}

char *summarise_replay(const struct replay *replay) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (int p = 0; puzzles[p]; p++)
        summarise_puzzle(out, replay, puzzles[p]);
    if (replay->passed_over > 0)
        fprintf(out, "Passed over: %s of another puzzle, or not legal.\n",
                counted(replay->passed_over, "board").text);
    if (replay->no_sanitizers)
        fputs("Checked in the plain build only.\n", out);
    else if (replay->has_hang)
        fputs("Checked in the plain build. A solver hangs, so the sanitized build was not waited "
              "for.\n",
              out);
    else
        fprintf(out, "Checked in the plain build, and %s under %s.\n",
                is_all_sanitized(replay) ? "again" : "what was compiled here also",
                replay->selection->memory_folder ? "MemorySanitizer" : "ASan and UBSan");
    g_autoptr(GPtrArray) skipped = skipped_kernels(replay);
    json_t *sources = selection_describe_sources(replay->selection);
    print_caveats(out, replay->asked, skipped, sources);
    json_decref(sources);
    return buffer_close(&buffer);
}

static const char *relative_name(const char *path, const char *base) {
    size_t length = strlen(base);
    return strncmp(path, base, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

void add_replay_cases(struct results *results, const struct replay *replay, const char *base) {
    for (int p = 0; puzzles[p]; p++) {
        struct totals totals = totals_of(replay, puzzles[p]);
        for (guint i = 0; i < replay->cases->len; i++) {
            const struct replay_case *test = replay->cases->pdata[i];
            if (test->puzzle != puzzles[p])
                continue;
            // The boards of a puzzle are checked together, so each file gets its share of the time.
            double seconds = replay->seconds[p] * test->boards->len / (double)MAX(totals.boards, 1);
            g_autofree char *message = message_of(test);
            results_add(results,
                        (struct test_case){.suite = puzzles[p]->name,
                                           .name = relative_name(test->path, base),
                                           .seconds = seconds,
                                           .result = test->failures ? CASE_FAILED : CASE_PASSED,
                                           .message = message,
                                           .detail = test->account});
        }
    }
    g_autoptr(GPtrArray) skipped = skipped_kernels(replay);
    for (guint i = 0; i < skipped->len; i++)
        results_add(results, (struct test_case){.suite = "kernels",
                                                .name = skipped->pdata[i],
                                                .result = CASE_SKIPPED,
                                                .message = "this CPU cannot run it"});
}

char *replay_json(const struct replay *replay, const GError *error) {
    json_t *failures = json_array();
    for (guint i = 0; i < replay->cases->len; i++) {
        const struct replay_case *test = replay->cases->pdata[i];
        if (test->failures)
            json_array_append_new(failures, json_of_text(test->path));
    }
    return text_of_json(json_pack(
        "{ss si so so sb sO so}", "report", "twinsolve replay", "format_version", 1, "error",
        json_of_text(error ? error->message : NULL), "failed_files", failures, "sanitized",
        !error && is_all_sanitized(replay), "asked", replay->asked, "sources",
        replay->selection ? selection_describe_sources(replay->selection) : json_array()));
}
