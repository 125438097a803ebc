#include "tool/commands.h"
#include "tool/corpus/corpus.h"
#include "tool/replay/replay.h"

enum { SHOWN_IN_FULL = 3 };

static void print_puzzle(const struct replay *replay, const struct checker *checker) {
    size_t boards = 0;
    size_t answered = 0;
    size_t failures = 0;
    for (size_t i = 0; i < replay->cases.count; i++) {
        const struct replay_case *test = &replay->cases.items[i];
        if (test->puzzle != checker->puzzle)
            continue;
        boards += test->boards;
        answered += test->answered;
        failures += test->failures;
    }
    if (boards == 0)
        return;
    printf("%-8s %s, %s with a stored answer: ", checker->puzzle->name,
           counted(boards, "board").text, with_commas(answered).text);
    if (failures > 0)
        printf("%s", counted(failures, "disagreement").text);
    else
        printf("ref%s%s", checker->mutant ? ", " : "",
               checker->mutant ? checker->mutant->name : "");
    for (int k = 0; failures == 0 && !checker->mutant && k < checker->kernel_count; k++)
        if (!checker->kernels[k].lacks)
            printf(", %s", checker->kernels[k].name);
    puts(failures == 0 ? " agree" : "");
    struct strings skipped = {0};
    list_skipped_kernels(checker, &skipped);
    print_skipped_kernels(&skipped);
    strings_free(&skipped);
}

static size_t print_failures(const struct replay *replay) {
    size_t failed = 0;
    for (size_t i = 0; i < replay->cases.count; i++) {
        const struct replay_case *test = &replay->cases.items[i];
        if (!test->failure)
            continue;
        printf("FAILED %s\n", test->path);
        if (failed++ < SHOWN_IN_FULL) {
            printf("%sTo reproduce: ", test->failure);
            print_replay_command(stdout, test->path, replay->mutant);
            putchar('\n');
        }
    }
    return failed;
}

int command_replay(int argc, char **argv) {
    struct replay replay = {0};
    const char *junit = NULL;
    const struct flag flags[] = {
        {"mutant", "NAME", "put this planted bug in fast's place", .text = &replay.mutant},
        {"junit", "FILE", "write the results as JUnit XML", .text = &junit},
        {0},
    };
    const struct usage usage = {
        .command = "replay",
        .operands = "[PATH...] [OPTION...]",
        .about = "Checks every solver on the corpus, or on these files and folders of .in files.\n"
                 "A NAME.out beside a NAME.in holds the fewest moves, which must match too.",
        .example = "twinsolve replay --junit replay.xml",
        .most_operands = SIZE_MAX,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    mutant_argument(&usage, NULL, replay.mutant);
    struct path corpus = corpus_folder(NULL);
    char *whole_corpus = corpus.text;

    struct trouble trouble = {0};
    size_t failed = 0;
    bool ok = (!junit || may_write_report(junit, JUNIT_MARK, &trouble)) &&
              (operands.count ? replay_run(&replay, operands.items, operands.count, &trouble)
                              : replay_run(&replay, &whole_corpus, 1, &trouble));
    if (ok) {
        failed = print_failures(&replay);
        for (int p = 0; puzzles[p]; p++)
            print_puzzle(&replay, &replay.checkers[p]);
    }
    if (ok && junit) {
        struct draft draft;
        print_junit(draft_open(&draft), &replay);
        ok = write_report(junit, &draft, &trouble);
    }
    replay_free(&replay);
    return !ok ? report_trouble(&trouble) : failed ? EXIT_FINDING : EXIT_CLEAN;
}
