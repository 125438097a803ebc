// The results of a replay: for a person, and for other programs.
#include "tool/commands/replay/replay.h"

enum { FILES_NAMED = 4 }; // for each puzzle

constexpr double SHRINK_SECONDS = 3;

static const char *message_of(const struct replay_case *test) {
    if (!test->finding)
        return "wrong stored answer";
    return formatted("%s: %s", test->finding->solver, test->finding->kind);
}

static void show_failure(const struct replay *replay, const struct replay_case *test,
                         const char *whole_command) {
    const char *own = selection_flags(test->selection);
    const char *flags = replay->problem && !strstr(own, "--problem")
                            ? joined(own, *own ? " " : "", "--problem ", replay->problem->name)
                            : own;
    const char *command = replay_command(program_invocation_name, test->path, flags);
    // Each step with a hang would have to be waited out.
    struct triage triage;
    g_autoptr(Finding) finding =
        test->finding && !test->is_in_history && !is_of_kind(test->finding, HANG)
            ? examine_run(&triage, test->run, test->finding)
            : NULL;
    bool needs_others = finding && (is_of_kind(finding, UNREPEATABLE) ||
                                    (finding->history && !test->finding->period));
    if (finding && !needs_others)
        shrink_finding(&triage, finding, SHRINK_SECONDS);
    bool is_smaller =
        finding && !needs_others && board_hash(finding->board) != board_hash(test->finding->board);
    printf("\n%s%s:\n%s%sTo reproduce: %s\n\n", is_smaller ? "Shrunk from " : "In ", test->path,
           is_smaller ? finding->description : test->description,
           needs_others ? "This board passes alone, so the boards before it, or beside it in a "
                          "batch, play a part.\n"
                        : "",
           needs_others ? whole_command : command);
}

// Of the files that fail, the one to show has the least to read.
void print_failures(const struct replay *replay, const char *whole_command) {
    const struct replay_case *shown = NULL;
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(replay->named)) {
        uint64_t count = 0;
        FOR_EACH (const struct replay_case *, test, replay->cases) {
            if (test->selection->puzzle != puzzle || !test->failures)
                continue;
            if (count++ < FILES_NAMED)
                printf("%sFAILED%s %s (%s)\n", styled(stdout, RED), styled(stdout, PLAIN_TEXT),
                       test->path, message_of(test));
            // Only the first few reports of a sanitizer name their lines.
            bool is_disagreement = !test->finding || is_of_kind(test->finding, DISAGREEMENT);
            if (!shown ||
                (is_disagreement && strlen(test->description) < strlen(shown->description)))
                shown = test;
        }
        if (count > FILES_NAMED)
            printf("... and %s of %s; --junit lists them all.\n",
                   counted(count - FILES_NAMED, "more file"), puzzle->name);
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
    FOR_EACH (const struct replay_case *, test, replay->cases) {
        if (test->selection->puzzle != puzzle)
            continue;
        totals.cases++;
        FOR_EACH (const ts_board *, board, test->boards)
            totals.repeats += !hashes_add(seen, board_hash(board));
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
    const char *solvers = names_asked(replay->asked, puzzle);
    const char *agreement = formatted(
        "%s, %s agree", were_all_by_ref(replay->asked, puzzle) ? "ref" : "textbook", solvers);
    const char *repeats =
        totals.repeats ? formatted(" and %s", counted(totals.repeats, "repeat")) : NULL;
    const char *line = formatted("%-8s %s%s, %s with a stored answer:", puzzle->name,
                                 counted(totals.boards - totals.repeats, "board"),
                                 repeats ? repeats : "", with_commas(totals.answered));
    const char *verdict = totals.failures ? counted(totals.failures, "failure") : agreement;
    fprintf(out, "%s%s%s\n", line, strlen(line) + strlen(verdict) < 80 ? " " : "\n  ", verdict);
    print_asked(out, replay->asked, puzzle);
}

// Those of the puzzles that had boards.
static GPtrArray *skipped_kernels(const struct replay *replay) {
    GPtrArray *skipped = strings_new();
    FOR_EACH (const char *, kernel, replay->choice->skipped) {
        if (totals_of(replay, puzzle_named(folder_of(kernel))).cases > 0)
            strings_add_each(skipped, kernel);
    }
    return skipped;
}

// Whether all the code under test was built with the sanitizers, and ran so to the end.
static bool is_all_sanitized(const struct replay *replay) {
    bool is_all = replay->runs->len > 0 && !replay->no_sanitizers && !replay->has_hang;
    FOR_EACH_WHILE (const struct source *, source, replay->choice->sources, is_all)
        is_all = source->built_elsewhere->len == 0;
    return is_all;
}

const char *summarise_replay(const struct replay *replay) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(replay->named))
        summarise_puzzle(out, replay, puzzle);
    if (replay->passed_over > 0)
        fprintf(out, "Passed over: %s of another puzzle, or not legal.\n",
                counted(replay->passed_over, "board"));
    if (replay->no_sanitizers)
        fputs("Checked in the plain build only.\n", out);
    else if (replay->has_hang)
        fputs("Checked in the plain build. A solver hangs, so the sanitized build was not waited "
              "for.\n",
              out);
    else
        fprintf(out, "Checked in the plain build, and %s under %s.\n",
                is_all_sanitized(replay) ? "again" : "what was compiled here also",
                replay->choice->memory_folder ? "MemorySanitizer" : "ASan and UBSan");
    g_autoptr(GPtrArray) skipped = skipped_kernels(replay);
    json_t *sources = describe_sources(replay->choice);
    print_caveats(out, replay->asked, skipped, sources);
    json_decref(sources);
    return interned(buffer_close(&buffer));
}

void add_replay_cases(struct results *results, const struct replay *replay, const char *base) {
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(replay->named)) {
        struct totals totals = totals_of(replay, puzzle);
        FOR_EACH (const struct replay_case *, test, replay->cases) {
            if (test->selection->puzzle != puzzle)
                continue;
            // The boards of a puzzle are checked together, so each file gets its share of the time.
            double seconds =
                replay->seconds[puzzle->place] * test->boards->len / (double)MAX(totals.boards, 1);
            results_add(results,
                        (struct test_case){puzzle->name, path_from(test->path, base), seconds,
                                           test->failures ? CASE_FAILED : CASE_PASSED,
                                           message_of(test), test->description});
        }
    }
    for (guint i = 0; i < replay->skipped->len; i++) {
        struct test_case test = g_array_index(replay->skipped, struct test_case, i);
        test.name = path_from(test.name, base);
        results_add(results, test);
    }
    g_autoptr(GPtrArray) skipped = skipped_kernels(replay);
    FOR_EACH (const char *, kernel, skipped)
        results_add(results, (struct test_case){"kernels", kernel, 0, CASE_SKIPPED,
                                                "this CPU cannot run it", NULL});
}

json_t *replay_json(const struct replay *replay, const struct error *error) {
    json_t *failures = json_array();
    FOR_EACH (const struct replay_case *, test, replay->cases)
        if (test->failures)
            json_array_append_new(failures, json_of_text(test->path));
    return json_pack("{so so sb sO so}", "error", json_of_text(error ? error->message : NULL),
                     "failed_files", failures, "sanitized", !error && is_all_sanitized(replay),
                     "asked", replay->asked, "sources",
                     replay->choice ? describe_sources(replay->choice) : json_array());
}
