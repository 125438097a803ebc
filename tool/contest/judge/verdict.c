#include "tool/contest/judge/judge.h"

static void print_ending(const struct runner *runner, const struct trial *trial) {
    struct limits limits = limits_of(runner, PLAIN_BUILD);
    enum grade grade = trial->reading.grade;
    if (*trial->reading.cause)
        puts(trial->reading.cause);
    else if (grade == TIME_OUT && trial->ending.end == END_OF_TIME)
        printf("It did not finish within %g s of CPU time, and the limit is %g s.\n",
               limits.cpu_seconds, time_limit(runner));
    else if (grade == TIME_OUT)
        printf("It had not finished after %g s on the clock, and had used %.1f s of CPU time.\n"
               "Either it waits for something, or this machine is very busy.\n",
               limits.wall_seconds, trial->ending.cpu_seconds);
    else if (grade == OUT_OF_MEMORY)
        printf("It needs more than %d MB.\n",
               promised_megabytes(runner->program->language, runner->problem));
    else if (grade == SANITIZER_REPORT)
        puts("That is right by luck: built with the sanitizers, it stops at a fault.");
    else if (!ended_well(trial->ending))
        printf("It %s.\n%s", describe_ending(trial->ending), note_on_stack());
}

static void print_run(const struct runner *runner, const struct trial *trial, const char *who) {
    printf("%s %s%s\n", who, runner->problem->function && trial->output_size ? "gave" : "printed",
           trial->output_size ? ":" : " nothing.");
    fputs(excerpt_of(trial->output, trial->output_size, 8), stdout);
    print_ending(runner, trial);
    if (*trial->errors && !ended_well(trial->ending)) {
        puts("Its standard error:");
        fputs(excerpt_of(trial->errors, strlen(trial->errors), ERROR_LINES), stdout);
    }
}

static void print_expected(const struct runner *runner, const struct trial *trial) {
    g_autoptr(GPtrArray) boards = boards_of_trial(trial);
    guint first = runner->problem->cases ? 0 : boards->len - 1;
    g_autofree char *right = expected_output(runner->problem, boards_in(boards) + first,
                                             boards->len - first, quick_answer);
    printf("Expected%s:\n", runner->problem->form == PRINT_COUNT_AND_PLAY && strchr(right, '\n')[1]
                                ? " (any shortest play is right)"
                                : "");
    fputs(excerpt_of(right, strlen(right), 8), stdout);
}

static void print_best_play(const struct runner *runner, const struct trial *trial) {
    const struct puzzle *puzzle = runner->puzzle;
    LOCAL_ARRAY(char, play, play_size(puzzle->rules));
    puzzle->best_play(trial->board, play);
    const char *where = runner->problem->cases && trial->earlier ? " in the last case" : "";
    if (*play && puzzle->answer_name)
        printf("\nA best play%s:\n", where);
    else if (*play)
        printf("\nA best play%s, of %s%s:\n", where,
               counted((uint64_t)trial->answer, puzzle->move_name),
               trial->answer > runner->problem->limit ? ", which is past the limit" : "");
    else if (trial->answer == 0 && !puzzle->answer_name)
        printf("\nThe start is already a win%s.\n", where);
    else if (trial->answer == NO_WIN)
        printf("\nNo play wins%s%c\n", where, puzzle->picture->text ? ':' : '.');
    if (puzzle->picture->text)
        render_text(stdout, trial->board, play);
    else
        puzzle->list_moves(stdout, trial->board, play);
}

// With several cases, the whole input, unless it is too long to read.
static void print_input(const struct runner *runner, const struct trial *trial) {
    enum { MOST_BYTES = 4000 };
    g_autoptr(GPtrArray) boards = boards_of_trial(trial);
    g_autofree char *text = input_text(boards_in(boards), boards->len);
    bool is_whole = runner->problem->cases && strlen(text) <= MOST_BYTES;
    if (is_whole)
        fputs(text, stdout);
    else
        show_board(stdout, trial->board);
    putchar('\n');
    if (runner->problem->cases && trial->earlier)
        printf("That %s %s.%s\n\n", is_whole ? "input has" : "is the last of",
               counted(boards->len, "case"),
               trial->reading.grade == TIME_OUT ? "" : " Look for what one case leaves behind.");
}

static void print_diagnosis(const struct diagnosis *diagnosis) {
    if (diagnosis->named)
        printf("\nYour program behaves like the planted bug %s, which %s.\nOf %s tried, the two "
               "are wrong on the same %zu.\n",
               diagnosis->named->name, diagnosis->named->description,
               counted(diagnosis->boards, "board"), diagnosis->failures);
    else if (diagnosis->ran_out_of_time)
        puts("\nTime ran out before its mistake could be compared with the known ones; a longer "
             "--time gives it more.");
}

static void print_earlier(const GPtrArray *earlier) {
    enum { SHOWN = 4 };
    printf("It is right on that board alone, so it keeps something from one call to the next.\n"
           "The site runs all its tests in one process. It fails after %s:\n\n",
           counted(earlier->len, "earlier board"));
    for (guint i = 0; i < MIN(earlier->len, SHOWN); i++)
        print_board(stdout, earlier->pdata[i]);
    puts(earlier->len > SHOWN ? "...\n" : "");
}

static void print_heading(const struct judging *judging, const struct counterexample *example) {
    static const char *const endings[] = {
        [NOT_SIMPLEST] = ". Shrunk as far as time allowed (run it again to go on)",
        [SIMPLEST] = ". Shrunk to",
        [NEVER_READ] = ", and it never read its standard input",
        [VARIES] = ", and its output varies on this one board",
    };
    printf("FAILED: %s on board %zu (seed %" PRIu64 ")%s:\n\n",
           grade_name(example->trial.reading.grade), example->number, judging->seed,
           endings[example->state]);
}

void print_counterexample(const struct judging *judging, const struct counterexample *example) {
    const struct runner *runner = &judging->runner;
    const struct trial *trial = &example->trial;
    if (example->state == UNREPEATED) {
        printf("FAILED: on board %zu (seed %" PRIu64
               ") it did not give the right answer, but it does "
               "when it is run again:\n\n",
               example->number, judging->seed);
        print_board(stdout, trial->board);
        puts("\nIts output varies. Look for a variable that is never set, or for chance or time in "
             "it. Nothing was saved.");
        return;
    }
    print_heading(judging, example);
    if (example->state == NEVER_READ) {
        print_run(runner, trial, "Your program");
        // A program that fails to open a file may go on, or crash without a word.
        bool has_own_cause = !ended_well(trial->ending) && !misses_a_file(trial) &&
                             !(trial->ending.end == END_SIGNALLED && runner->program->opens_files);
        puts(has_own_cause ? "\nIt failed before it read the board, so look at what it does first, "
                             "such as its imports or its largest arrays."
                           : "\nThe board comes on standard input. If the program opens a file "
                             "such as input.txt, take that out.");
        puts("No board is to blame, so nothing was shrunk or saved.");
        return;
    }
    print_input(runner, trial);
    if (trial->earlier && !runner->problem->cases)
        print_earlier(trial->earlier);
    print_expected(runner, trial);
    print_run(runner, trial, "Your program");
    if (example->state == VARIES) {
        print_run(runner, &example->rerun, "Run again, it");
        puts("\nLook for a variable that is never set, or for chance or time in it. Nothing was "
             "saved.");
        return;
    }
    if (trial->build == PLAIN_BUILD && !trial->has_read_input)
        puts("It never read its standard input.");
    print_best_play(runner, trial);
    if (example == &judging->failure)
        print_diagnosis(&judging->diagnosis);

    bool is_new = false;
    const char *path = save_hack(judging, example, &is_new);
    printf("\n%s as %s and .out. The next run tries it first.\n",
           is_new ? "Saved" : "Already saved", path);
}

void print_pass(const struct judging *judging) {
    printf("%s: right on %s (seed %" PRIu64 ")", stop_requested() ? "Stopped early" : "PASSED",
           counted(judging->boards, "board"), judging->seed);
    if (judging->sanitized_boards == judging->boards)
        printf(", also under the sanitizers");
    else if (judging->runner.program->commands[SANITIZED_BUILD])
        printf("; %zu of them also under the sanitizers, which need more time and stack",
               judging->sanitized_boards);
    const struct puzzle *puzzle = judging->runner.puzzle;
    double limit = time_limit(&judging->runner);
    fputs(".\nThe largest board had ", stdout);
    puzzle->describe_size(stdout, judging->largest_board);
    puts(".");
    print_folded(stdout, 0, "%s", describe_reach(&judging->reach, puzzle));
    printf("Its slowest run took %.*f ms, on ", judging->slowest < 0.01 ? 2 : 0,
           1000 * judging->slowest);
    if (judging->slowest_cases > 1)
        printf("an input of %s, the last with ", counted(judging->slowest_cases, "case"));
    else
        fputs("a board of ", stdout);
    puzzle->describe_size(stdout, judging->slowest_board);
    printf("; that is %.0f%% of the limit of %g s.\n", 100 * judging->slowest / limit, limit);
    if (judging->slowest > limit)
        print_folded(
            stdout, 0,
            "Machines differ, so only %d times the limit fails here%s. The real judge may not be "
            "so kind.",
            WELL_PAST,
            judging->slowest_cases > 1 ? ", and each large case gets the whole of it" : "");
    puts("This is evidence, not proof: it may still be wrong on a board that was not tried.");
}
