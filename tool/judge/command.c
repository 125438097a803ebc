#include "fuzz/explain.h"
#include "tool/base/clock.h"
#include "tool/commands.h"
#include "tool/judge/judge.h"

#include <inttypes.h>
#include <string.h>

static void show_progress(void *observer, const struct judging *judging) {
    if (judging->has_failure)
        progress_show(observer, "Found a failure; shrinking it, %s so far",
                      counted(judging->shrink_runs, "run").text);
    else
        progress_show(observer, "%s tried, at most %s left", counted(judging->boards, "board").text,
                      duration_of(judging->started + judging->seconds - now()).text);
}

static void print_outputs(const struct judging *judging) {
    const struct court *court = &judging->court;
    const struct trial *failure = &judging->failure;
    char right[OUTPUT_MAX];
    size_t size = right_output(court->puzzle, court->problem, &failure->board, right);
    printf("Expected%s:\n", strchr(right, '\n')[1] ? " (any shortest play is right)" : "");
    print_excerpt(stdout, right, size, 2);
    if (failure->has_output)
        printf("Your program printed%s\n", failure->output_size ? ":" : " nothing.");
    print_excerpt(stdout, failure->output, failure->output_size, 8);

    enum grade grade = failure->reading.grade;
    if (*failure->reading.cause)
        puts(failure->reading.cause);
    else if (grade == TIME_OUT)
        printf("It did not finish within %g s.\n", time_allowed(court, PLAIN));
    else if (grade == OUT_OF_MEMORY)
        printf("It needs more than %d MB.\n", MEMORY_LIMIT_MB);
    else if (grade == SANITIZER_REPORT)
        printf("%s with the sanitizers, it stops at a fault.\n",
               failure->has_output ? "That is right by luck: built" : "Built");
    else if (!ended_well(failure->ending))
        printf("It %s.\n", describe_ending(failure->ending).text);
    if (*failure->errors && !ended_well(failure->ending)) {
        puts("Its standard error:");
        print_excerpt(stdout, failure->errors, strlen(failure->errors), ERROR_LINES);
    }
}

static bool print_failure(const struct judging *judging) {
    const struct court *court = &judging->court;
    const struct trial *failure = &judging->failure;
    printf("FAILED: %s on board %zu (seed %" PRIu64 "). %s:\n\n",
           grade_name(failure->reading.grade), judging->boards, judging->seed,
           judging->is_simplest ? "Shrunk to"
                                : "Shrunk as far as time allowed (run it again to go on)");
    print_board(stdout, &failure->board);
    putchar('\n');
    print_outputs(judging);
    if (failure->answer == NO_WIN)
        puts("\nNo play wins:");
    else
        printf("\nA best play, of %s%s:\n",
               counted((uint64_t)failure->answer, court->puzzle->move_name).text,
               failure->answer > court->problem->limit ? ", which is past the limit" : "");
    show_best_play(stdout, court->puzzle, &failure->board);
    if (judging->behaves_like)
        printf("\nYour program behaves like the planted bug %s, which %s.\n"
               "The two agree on all %s tried, and are both wrong on %zu.\n",
               judging->behaves_like->name, judging->behaves_like->description,
               counted(judging->suspects.boards, "board").text, judging->suspects.failures);
    struct path path;
    bool is_new = false;
    if (!save_hack(judging, &path, &is_new))
        return false;
    printf("\n%s as %s and .out. The next run tries it first.\n",
           is_new ? "Saved" : "Already saved", path.text);
    return true;
}

static void print_pass(const struct judging *judging) {
    printf("%s: right on %s (seed %" PRIu64 ")", stop_requested() ? "Stopped early" : "PASSED",
           counted(judging->boards, "board").text, judging->seed);
    if (judging->sanitized_boards == judging->boards)
        printf(", also under the sanitizers");
    else if (judging->court.program->language->has_sanitizers)
        printf("; time allowed %zu of them under the sanitizers too", judging->sanitized_boards);
    puts(".\nThis is evidence, not proof: it may still be wrong on a board that was not tried.");
}

int command_judge(int argc, char **argv) {
    struct progress progress = {0};
    struct trouble trouble = {0};
    struct program program = {0};
    struct judging judging = {
        .court = {.program = &program, .jobs = core_count(), .trouble = &trouble},
        .seconds = 30,
        .seed = fresh_seed(),
        .save_folder = "test",
        .observer = &progress,
        .on_progress = show_progress,
    };
    long count = LONG_MAX;
    const struct flag flags[] = {
        {"count", "N", "try at most this many boards", .whole = &count, 1, 1000000000000},
        {"time", "SECONDS", "search for this long (default 30); shrinking gets 10 more",
         .positive = &judging.seconds},
        {"seed", "S", "the seed of the fresh boards (default: a new one)", .seed = &judging.seed},
        {"save", "DIR", "where failures are kept, and tried first (default test)",
         .text = &judging.save_folder},
        {0},
    };
    const struct usage usage = {
        .command = "judge",
        .operands = "PROBLEM [OPTION...] (SOURCE | -- COMMAND...)",
        .about =
            "Looks for a small board on which a program is wrong. SOURCE is C, C++, Java, Kotlin,\n"
            "Python or JavaScript. The program runs with your own rights: this is no sandbox.",
        .example = "twinsolve judge marbles-count Main.java",
        .least_operands = 2,
        .most_operands = SIZE_MAX,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    bool is_command = operands.before_dashes == 1;
    if (!is_command && (operands.before_dashes != 2 || operands.count != 2))
        refuse(&usage, "expected one source file, or a command after --");
    judging.court.problem = problem_argument(&usage, operands.items[0], &judging.court.puzzle);
    judging.most_boards = (size_t)count;
    if (path_exists(judging.save_folder) && !is_folder(judging.save_folder))
        refuse(&usage,
               "'%s' is a file, so failures cannot be saved in it; name a folder with --save",
               judging.save_folder);

    catch_stop_signals();
    if (is_command)
        program_of_command(&program, operands.items + 1);
    bool ok = is_command || program_of_source(&program, operands.items[1], &trouble);
    if (program.sanitizer_failure)
        fprintf(stderr, "It does not build with the sanitizers, so it runs without them:\n%s",
                program.sanitizer_failure);
    ok = ok && judge(&judging);
    progress_clear(&progress);
    if (judging.has_failure)
        ok = print_failure(&judging) && ok;
    else if (ok)
        print_pass(&judging);
    program_free(&program);
    return !ok ? report_trouble(&trouble) : judging.has_failure ? EXIT_FINDING : EXIT_CLEAN;
}
