#include "tool/commands/commands.h"
#include "tool/contest/judge/judge.h"

static bool is_a_play(const struct trial *trial) {
    g_autofree char *output = g_strndup(trial->output, trial->output_size);
    return !trial->earlier && is_a_winning_play(output, trial->board, trial->answer);
}

// What rules cannot describe is no failure of the program's. With no sample to show that they
// describe the problem's whole output, more than they print may well be a part of it.
static void check_within_rules(const struct judging *judging) {
    const struct trial *trial = &judging->failure.trial;
    if (!trial->board || !judging->runner.puzzle->file || !ended_well(trial->ending))
        return;
    if (judging->failure.state == NEVER_READ && trial->output_size == 0)
        bad_input(
            "the program neither read nor printed, so it was not judged. " ONLY_WHOLE_PROGRAMS);
    const char *output = excerpt_of(trial->output, trial->output_size, 4);
    if (!judging->has_samples && (trial->reading.grade == STRAY_OUTPUT || is_a_play(trial)))
        bad_input("the program prints more than the rules do, so it was not "
                  "judged:\n%s" ONLY_ONE_NUMBER
                  " If it should print no more, add a sample to " SAMPLES_FOLDER "/.",
                  output);
}

static void print_sanitizer_report(void *context, struct error *) {
    const struct judging *judging = context;
    if (!judging->report.trial.board)
        return;
    if (judging->failure.trial.board)
        puts("\nThere is a second fault.\n");
    print_counterexample(judging, &judging->report);
}

// A fault that was found is shown even if the search, or saving another, then fails.
static void print_verdict(void *context, struct error *error) {
    const struct judging *judging = context;
    progress_clear();
    check_within_rules(judging);
    at_end(print_sanitizer_report, context);
    if (judging->failure.trial.board)
        print_counterexample(judging, &judging->failure);
    else if (!judging->report.trial.board && !error)
        print_pass(judging);
}

// No program is judged by rules that fail the problem's own samples, nor beside a stored answer
// that is wrong. The tests of another built-in puzzle may lie in the same folder.
static void pass_samples(struct judging *judging, const GPtrArray *samples) {
    const struct puzzle *puzzle = judging->runner.puzzle;
    g_autoptr(GPtrArray) sources = strings_new();
    strings_merge(sources, samples);
    strings_add_each(sources, judging->save_folder);
    if (puzzle->file && samples->len == 0 && strcmp(judging->save_folder, SAMPLES_FOLDER) != 0)
        strings_add_each(sources, SAMPLES_FOLDER);
    g_autoptr(GPtrArray) paths = strings_new();
    FOR_EACH (const char *, source, sources)
        if (is_folder(source))
            must(try_find_files(source, ".in", paths));
        else if (path_exists(source))
            strings_add_each(paths, source);
    FOR_EACH (const char *, path, paths) {
        const struct puzzle *owner = puzzle;
        g_autoptr(GPtrArray) boards = read_any_boards(path, &owner);
        // A failure may have been saved for another problem of the puzzle.
        bool is_hack = g_str_has_prefix(base_name(path), "hack-");
        if (owner == puzzle && (puzzle->file || !is_hack))
            judging->has_samples |=
                hold_to_answers(path, judging->runner.problem, boards) > 0 && !is_hack;
    }
    if (puzzle->file && !judging->has_samples)
        printf("No sample has tested the rules of %s. Put them in %s/, as NAME.in and NAME.out.\n",
               puzzle->file, SAMPLES_FOLDER);
    take_samples(samples, puzzle);
}

void command_judge(int argc, char **argv) {
    struct program program = {0};
    g_autoptr(GString) cflags = g_string_new("");
    struct build_request request = {0};
    struct judging judging = {
        .seconds = USUAL_SEARCH_SECONDS, .seed = fresh_seed(), .save_folder = SAMPLES_FOLDER};
    g_autoptr(GPtrArray) samples = strings_new();
    long count = LONG_MAX;
    long jobs = core_count();
    const struct flag flags[] = {
        {"count", "N", "try at most this many boards", .whole = &count, 1, 1000000000000},
        {"time", "SECONDS", "search for this long (default 30); shrinking comes after that",
         .positive = &judging.seconds},
        {"seed", "S", "the seed of the fresh boards (default: a new one)", .seed = &judging.seed},
        {"save", "DIR", "where failures are kept, and tried first (default test)",
         .text = &judging.save_folder},
        SAMPLES_FLAG(samples),
        {"jobs", "N", "runs at once (default: one a core)", .whole = &jobs, 1, JOBS_MAX},
        {"cflags", "'FLAGS'", "for the compiler; may be repeated", .words = cflags,
         .may_be_empty = true},
        {"no-sanitizers", NULL, "do not also build and run C and C++ with them",
         .on = &request.no_sanitizers},
        {0},
    };
    const struct usage usage = {
        .command = "judge",
        .operands = "PROBLEM [OPTION...] (SOURCE | -- COMMAND...)",
        .about =
            "Looks for a small board on which a program is wrong. SOURCE is C, C++, Java, Kotlin,\n"
            "Python, JavaScript, Rust or Go. The program runs with your own rights: this is no "
            "sandbox.",
        .example = "twinsolve judge marbles-count Main.java",
        .least_operands = 2,
        .most_operands = SIZE_MAX,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    bool is_command = operands.before_dashes == 1;
    if (!is_command && (operands.before_dashes != 2 || operands.count != 2))
        refuse(&usage, "expected one source file, or a command after --");
    request.problem = problem_argument(&usage, operands.items[0], &request.puzzle);
    request.cflags = cflags->str;
    request.source = operands.items[1];
    judging.runner = (struct runner){.puzzle = request.puzzle,
                                     .problem = request.problem,
                                     .program = &program,
                                     .jobs = (int)jobs};
    judging.most_boards = (size_t)count;
    if (path_exists(judging.save_folder) && !is_folder(judging.save_folder))
        refuse(&usage,
               "'%s' is a file, so failures cannot be saved in it; name a folder with --save",
               judging.save_folder);

    pass_samples(&judging, samples);

    catch_stop_signals();
    if (is_command)
        program_of_command(&program, operands.items + 1);
    else
        program_of_source(&program, &request);
    if (program.standard)
        printf("Built with %s, since it does not compile with %s.\n", program.standard,
               program.language->standards[0]);
    at_end(print_verdict, &judging);
    judge(&judging);
    conclude(judging.failure.trial.board || judging.report.trial.board);
}
