#include "tool/boards/corpus.h"
#include "tool/commands/commands.h"
#include "tool/commands/replay/replay.h"

// A debugger does not follow the processes that check boards, but it does follow an exec.
static void debug_first_failure(void *context, struct error *) {
    const struct replay *replay = context;
    if (!replay->results.summary || !is_in_debugger())
        return;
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
        become_driver(&request);
    }
}

static void read_corpus(struct replay *replay, const char *corpus) {
    if (!is_folder(corpus))
        bad_input("%s: no such folder%s", corpus,
                  replay->choice->rules ? "; name the boards to check, such as test/" : "");
    FOR_EACH (const struct selection *, selection, replay->choice->selections) {
        const char *folder = path_of(corpus, selection->puzzle->name);
        if (selection->solvers->len > 0 && path_exists(folder))
            replay_read(replay, folder, selection->puzzle);
    }
}

static void write_json(void *context, struct error *error) {
    struct replay *replay = context;
    replay->results.source = replay->is_of_corpus ? corpus_folder(NULL, replay->named) : NULL;
    results_write_json(&replay->results, replay_json(replay, error));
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
    struct replay replay = {.results.command = "replay",
                            .cases = g_ptr_array_new(),
                            .runs = g_ptr_array_new(),
                            .asked = json_object(),
                            .skipped = g_array_new(false, false, sizeof(struct test_case))};
    const char *problem = NULL;
    const struct flag flags[] = {
        SOLVER_FLAGS(options),
        MUTANT_FLAG(options),
        SANITIZER_FLAG(options),
        {"no-sanitizers", NULL, "check only the plain build", .on = &replay.no_sanitizers},
        {"problem", "NAME|FILE", "the boards' puzzle, and what their .out or .ans holds",
         .text = &problem},
        {"json", "FILE", "write what each solver was asked, and the files that fail",
         .text = &replay.results.json},
        JUNIT_FLAG(replay.results),
        MARKDOWN_FLAG(replay.results),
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
        .results = &replay.results,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    for (size_t i = 0; i < operands.count; i++)
        if (is_source_name(operands.items[i]))
            refuse(&usage, "'%s' is source, not boards. A solver's file goes after --solver",
                   operands.items[i]);
    if (replay.no_sanitizers && options.sanitizer)
        refuse(&usage, "give --sanitizer or --no-sanitizers, and not both");
    replay.is_of_corpus = operands.count == 0;
    at_end(debug_first_failure, &replay); // once the reports are written
    results_open(&replay.results);
    at_end(write_json, &replay);

    catch_stop_signals();
    options.variants = replay.no_sanitizers ? 0 : 1U << SANITIZED;
    options.needs_sanitizers = !replay.no_sanitizers;
    options.emulates = true;
    name_problem(&usage, problem, &options);
    replay.named = options.puzzle;
    replay.choice = choice_new(&options);
    const char *corpus = replay.is_of_corpus ? corpus_folder(NULL, replay.named) : NULL;
    // The corpus holds the fewest moves, whatever the problem.
    replay.problem = corpus ? NULL : options.problem;
    if (corpus)
        read_corpus(&replay, corpus);
    for (size_t i = 0; i < operands.count; i++)
        replay_read(&replay, operands.items[i], options.puzzle);
    replay_run(&replay);

    replay.results.summary = summarise_replay(&replay);
    print_failures(&replay, whole_command);
    fputs(replay.results.summary, stdout);
    add_replay_cases(&replay.results, &replay, corpus ? corpus : absolute_path("."));
    if (failed_cases(&replay) > 0)
        end_with(EXIT_FINDING);
    check_all_were_asked(replay.asked, replay.choice);
    end_with(EXIT_CLEAN);
}
