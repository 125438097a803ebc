#include "tool/boards/corpus.h"
#include "tool/commands/commands.h"
#include "tool/commands/replay/replay.h"

// A debugger does not follow the processes that check boards, but it does follow an exec.
static void debug_first_failure(const struct replay *replay, GError **error) {
    FOR_EACH (const struct replay_case *, test, replay->cases) {
        if (!test->finding)
            continue;
        fprintf(stderr, "Checking %s again in this process, for the debugger.%s\n", test->path,
                is_of_kind(test->finding, HANG) ? " Press Ctrl-C when it hangs." : "");
        struct request request = test->run->request;
        if (!test->is_in_history) {
            request.logs_calls = false;
            request.boards = (const ts_board *const *)&test->finding->board;
            request.count = 1;
        }
        become_driver(&request, error);
        return;
    }
}

static bool read_corpus(struct replay *replay, const char *corpus, GError **error) {
    if (!is_folder(corpus))
        return bad_input(error, "%s: no such folder%s", corpus,
                         puzzles[0]->corpus ? "; name the boards to check, such as test/" : "");
    bool ok = true;
    for (int p = 0; ok && puzzles[p]; p++) {
        const char *folder = path_of(corpus, puzzles[p]->name);
        if (selection_covers(replay->selection, puzzles[p]) && path_exists(folder))
            ok = replay_read(replay, folder, puzzles[p], error);
    }
    return ok;
}

static const char *command_as_given(int argc, char **argv) {
    GString *command = g_string_new("");
    append_shell_word(command, program_invocation_name);
    for (int i = 0; i < argc; i++)
        append_shell_word(command, argv[i]);
    return text_of(command);
}

void command_replay(int argc, char **argv) {
    const char *whole_command = command_as_given(argc, argv);
    struct solver_options options = solver_options_new();
    struct results results = {.command = "replay"};
    const char *problem = NULL;
    bool no_sanitizers = false;
    const struct flag flags[] = {
        SOLVER_FLAGS(options),
        MUTANT_FLAG(options),
        SANITIZER_FLAG(options),
        {"no-sanitizers", NULL, "check only the plain build", .on = &no_sanitizers},
        {"problem", "NAME|FILE", "the boards' puzzle, and what their .out or .ans holds",
         .text = &problem},
        {"json", "FILE", "write what each solver was asked, and the files that fail",
         .text = &results.json},
        JUNIT_FLAG(results),
        MARKDOWN_FLAG(results),
        {0},
    };
    const struct usage usage = {
        .command = "replay",
        .operands = "[PATH...] [OPTION...]",
        .about =
            "Checks every kernel, or the chosen solvers, on the corpus or on these .in files and\n"
            "folders: in the plain build, and again under sanitizers. A NAME.out or NAME.ans\n"
            "beside a NAME.in holds the fewest moves, which must match too.",
        .example = "twinsolve replay --solver mine.c test/",
        .most_operands = SIZE_MAX,
        .flags = flags,
        .results = &results,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    for (size_t i = 0; i < operands.count; i++)
        if (is_source_name(operands.items[i]))
            refuse(&usage, "'%s' is source, not boards. A solver's file goes after --solver",
                   operands.items[i]);
    if (no_sanitizers && options.sanitizer)
        refuse(&usage, "give --sanitizer or --no-sanitizers, and not both");
    g_autoptr(GError) error = NULL;
    if (!results_open(&results, &error))
        conclude(error, false);

    catch_stop_signals();
    options.variants = no_sanitizers ? 0 : 1U << SANITIZED;
    options.needs_sanitizers = !no_sanitizers;
    options.emulates = true;
    struct selection *selection =
        name_problem(&usage, problem, &options, &error) ? selection_new(&options, &error) : NULL;
    const char *corpus = operands.count ? NULL : corpus_folder(NULL);
    // The corpus holds the fewest moves, whatever the problem.
    struct replay replay = {selection,
                            corpus ? NULL : options.problem,
                            g_ptr_array_new(),
                            g_ptr_array_new(),
                            json_object(),
                            .skipped = g_array_new(false, false, sizeof(struct test_case)),
                            .no_sanitizers = no_sanitizers};
    bool ok = selection && (!corpus || read_corpus(&replay, corpus, &error));
    for (size_t i = 0; ok && i < operands.count; i++)
        ok = replay_read(&replay, operands.items[i], options.puzzle, &error);
    ok = ok && replay_run(&replay, &error);
    size_t failed = failed_cases(&replay);

    const char *summary = ok ? summarise_replay(&replay) : NULL;
    if (ok) {
        print_failures(&replay, whole_command);
        fputs(summary, stdout);
        add_replay_cases(&results, &replay, corpus ? corpus : absolute_path("."));
    }
    if (ok && !failed)
        were_all_asked(replay.asked, selection, &error);
    results_write_json(&results, replay_json(&replay, error), &error);
    results.source = corpus;
    results_close(&results, summary, &error);
    if (ok && is_in_debugger())
        debug_first_failure(&replay, &error);
    conclude(error, failed > 0);
}
