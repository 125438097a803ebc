#include "tool/base/machine.h"
#include "tool/base/stop.h"
#include "tool/boards/corpus.h"
#include "tool/checking/finding_files.h"
#include "tool/commands.h"
#include "tool/replay/report.h"

#include <errno.h>

enum { SHOWN_IN_FULL = 3 };

// A board may fail only because of those that were checked before it.
static bool fails_by_itself(const struct replay *replay, const struct replay_case *test) {
    if (!test->failure || !test->failed_board || replay->cases->len == 1)
        return true;
    struct request request = request_for_case(replay, test);
    request.boards = (const ts_board *const *)test->boards->pdata;
    request.count = test->boards->len;
    request.going = TO_FIRST_FAILURE;
    request.reports_with_lines = 0;
    request.hang_seconds = strcmp(test->failure->kind, HANG) == 0 ? HANG_SECONDS / 4 : 0;
    g_autoptr(DriverRun) run = drive(&request, NULL);
    return run->failures->len > 0;
}

static void print_failures(const struct replay *replay, const char *whole_command) {
    for (guint i = 0, shown = 0; i < replay->cases->len; i++) {
        const struct replay_case *test = replay->cases->pdata[i];
        if (!test->failures)
            continue;
        printf("FAILED %s", test->path);
        if (test->failure)
            printf(" (%s: %s)", test->failure->solver, test->failure->kind);
        putchar('\n');
        if (shown++ >= SHOWN_IN_FULL)
            continue;
        g_autofree char *own = replay_flags(replay->subject, test->puzzle);
        g_autofree char *flags =
            replay->problem && !strstr(own, "--problem")
                ? g_strconcat(own, *own ? " " : "", "--problem ", replay->problem->name, NULL)
                : g_strdup(own);
        g_autofree char *command = replay_command(program_invocation_name, test->path, flags);
        bool is_alone = fails_by_itself(replay, test);
        printf("%s%sTo reproduce: %s\n\n", test->account,
               is_alone ? "" : "This file passes alone, so the boards before it play a part.\n",
               is_alone ? command : whole_command);
    }
}

// A debugger does not follow the processes that check boards, but it does follow an exec.
static void debug_first_failure(const struct replay *replay, GError **error) {
    for (guint i = 0; i < replay->cases->len; i++) {
        const struct replay_case *test = replay->cases->pdata[i];
        if (!test->failure)
            continue;
        fprintf(stderr, "Checking %s again in this process, for the debugger.%s\n", test->path,
                strcmp(test->failure->kind, HANG) == 0 ? " Press Ctrl-C when it hangs." : "");
        struct request request = request_for_case(replay, test);
        become_driver(&request, error);
        return;
    }
}

static bool read_corpus(struct replay *replay, const char *corpus, GError **error) {
    bool ok = is_folder(corpus) || bad_input(error, "%s: no such folder", corpus);
    if (ok && !is_corpus(corpus, NULL))
        return replay_read(replay, corpus, NULL, error);
    g_autoptr(GPtrArray) entries = list_starting_with(corpus, "");
    for (int p = 0; ok && puzzles[p]; p++) {
        g_autofree char *folder = g_build_filename(corpus, puzzles[p]->name, NULL);
        if (is_folder(folder) && subject_covers(replay->subject, puzzles[p]))
            ok = replay_read(replay, folder, puzzles[p], error);
    }
    // Whatever else someone keeps in their corpus.
    for (guint i = 0; ok && i < entries->len; i++) {
        const char *entry = entries->pdata[i];
        if (!puzzle_named(base_name(entry)) && (is_folder(entry) || g_str_has_suffix(entry, ".in")))
            ok = replay_read(replay, entry, NULL, error);
    }
    return ok;
}

static char *command_as_given(int argc, char **argv) {
    GString *command = g_string_new("");
    append_shell_word(command, program_invocation_name);
    for (int i = 0; i < argc; i++)
        append_shell_word(command, argv[i]);
    return g_string_free(command, false);
}

int command_replay(int argc, char **argv) {
    g_autofree char *whole_command = command_as_given(argc, argv);
    g_autoptr(GPtrArray) solvers = strings_new();
    struct solver_options options = {.solvers = solvers};
    const char *problem_name = NULL;
    const char *junit_path = NULL;
    const char *markdown = NULL;
    const struct flag flags[] = {
        SOLVER_FLAGS(options),
        MUTANT_FLAG(options),
        SANITIZER_FLAG(options),
        {"problem", "NAME", "the boards' puzzle, and what their .out or .ans holds",
         .text = &problem_name},
        {"junit", "FILE", "write the results as JUnit XML", .text = &junit_path},
        {"markdown", "FILE", "append a summary for a pull request", .text = &markdown},
        {0},
    };
    const struct usage usage = {
        .command = "replay",
        .operands = "[PATH...] [OPTION...]",
        .about =
            "Checks every kernel, or the chosen solvers, on the corpus or on these files and "
            "folders\n"
            "of .in files: in the plain build, and again under sanitizers. A NAME.out or NAME.ans\n"
            "beside a NAME.in holds the fewest moves, which must match too.",
        .example = "twinsolve replay --solver mine.c test/",
        .most_operands = SIZE_MAX,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    for (size_t i = 0; i < operands.count; i++)
        if (is_source_name(operands.items[i]))
            refuse(&usage, "'%s' is source, not boards. A solver's file goes after --solver",
                   operands.items[i]);
    const struct puzzle *only = NULL;
    const struct problem *problem =
        problem_name ? problem_argument(&usage, problem_name, &only) : NULL;
    g_autoptr(GError) error = NULL;
    if (!may_write_junit(junit_path, "replay", &error) || !may_write_report(markdown, NULL, &error))
        return report_error(error);

    catch_stop_signals();
    g_autofree char *corpus = operands.count ? NULL : corpus_folder(NULL);
    g_autoptr(Subject) subject = subject_new(&options, only, 1U << sanitized_variant(), &error);
    struct replay replay;
    // The corpus holds the fewest moves, whatever the problem.
    replay_open(&replay, subject, corpus ? NULL : problem);
    bool ok = subject && (!corpus || read_corpus(&replay, corpus, &error));
    for (size_t i = 0; ok && i < operands.count; i++)
        ok = replay_read(&replay, operands.items[i], only, &error);
    ok = ok && replay_run(&replay, &error);
    if (ok) {
        print_failures(&replay, whole_command);
        g_autofree char *summary = summarise_replay(&replay);
        fputs(summary, stdout);
    }

    if (markdown)
        append_replay_markdown(&replay, markdown, &error);
    if (junit_path) {
        struct junit *junit = junit_new("replay");
        g_autofree char *here = g_get_current_dir();
        junit->source = corpus;
        if (ok)
            add_replay_cases(junit, &replay, corpus ? corpus : here);
        junit_write(junit, junit_path, &error);
        junit_free(junit);
    }
    if (ok && is_in_debugger())
        debug_first_failure(&replay, &error);
    size_t failed = failed_cases(&replay);
    replay_close(&replay);
    return conclude(error, failed > 0);
}
