#include "fuzz/boards/output.h"
#include "tool/boards/corpus.h"
#include "tool/commands/commands.h"
#include "tool/contest/export/export.h"
#include "tool/contest/judge/judge.h"

enum { EXPORT_TESTS_MAX = 200, SAMPLES = 3 };

// Boards that a person can work out: the shortest in text for each of three ranges of answers.
// The first range shows a board with no win, if there is one.
static void pin_samples(struct collection *tests, const struct problem *problem) {
    static const int ranges[SAMPLES][2] = {{NO_WIN, 2}, {3, 5}, {6, 9}};
    for (int range = 0; range < SAMPLES; range++) {
        struct entry *best = NULL;
        size_t shortest = SIZE_MAX;
        FOR_EACH (struct entry *, test, tests->entries) {
            size_t length = text_length(test->board) +
                            (test->answer == NO_WIN ? 0 : tests->puzzle->rules->text_size);
            if (test->answer >= ranges[range][0] &&
                test->answer <= smaller(ranges[range][1], problem->limit) && length < shortest) {
                best = test;
                shortest = length;
            }
        }
        if (best)
            best->pinned = true;
    }
}

// The boards that `judge` would try first.
static void choose_tests(const struct export *export, struct collection *tests) {
    struct board_order *order = board_order_new(export->puzzle, export->problem, NULL, 0);
    for (const ts_board *board;
         collection_count(tests) < EXPORT_TESTS_MAX && (board = board_order_next(order, false));)
        collection_add(tests, board, NULL);
    collection_study(tests, export->problem);
    pin_samples(tests, export->problem);
}

// A test that is the first to expose a planted bug is named for it.
static const char *purpose_of(const struct export *export, const struct collection *tests,
                              const struct entry *test, const char *reason) {
    for (const struct planted_bug *bug = export->puzzle->planted_bugs; bug->name; bug++)
        if (collection_exposer(tests, bug, export->problem) == test)
            return joined("exposes-", bug->name);
    return name_for(export->puzzle, reason, test->answer);
}

static void write_tests(struct export *export, const struct collection *tests, const char *folder) {
    g_autofree const char **reasons = collection_reasons(tests);
    g_autoptr(GPtrArray) boards = collection_boards(tests);
    for (size_t i = 0, cases; i < boards->len; i += cases) {
        const struct entry *test = entry_at(tests, i);
        cases = 1;
        while (i + cases < boards->len &&
               may_share_input(export->problem, export->tests, cases, test->board) &&
               may_share_input(export->problem, export->tests, cases, boards->pdata[i + cases]))
            cases++;
        const char *group = test->pinned ? "data/sample/" : "data/secret/";
        const char *purpose = purpose_of(export, tests, test, reasons[i]);
        const char *stem = formatted("%s/%s%03zu-%s", folder, export->is_icpc ? group : "",
                                     ++export->tests, purpose);
        g_autofree char *text = input_text(boards_in(boards) + i, cases);
        g_autofree char *output =
            expected_output(export->problem, boards_in(boards) + i, cases, spot_checked_answer);
        make_folder_for(stem);
        write_beside(stem, ".in", text, WRITE_NEW);
        write_beside(stem, export->is_icpc ? ".ans" : ".out", output, WRITE_NEW);
    }
}

static void move_contents(const char *from, const char *to) {
    g_autoptr(GPtrArray) paths = list_starting_with(from, "");
    FOR_EACH (const char *, path, paths) {
        const char *target = path_of(to, base_name(path));
        if (rename(path, target) != 0)
            broken("%s: cannot fill this folder: %s", to, strerror(errno));
    }
}

#define UNFINISHED ".unfinished-export"

// The folder must be empty or absent, and it is filled all at once or not at all.
static void export_run(struct export *export, const char *folder) {
    // An export that was killed has left this.
    const char *unfinished = path_of(folder, UNFINISHED);
    remove_tree(unfinished);
    if (is_folder(folder) && !folder_is_empty(folder))
        bad_input("%s: this folder is not empty, so it is left as it is", folder);
    if (export->is_icpc && !has_package(export->puzzle))
        bad_input("%s has no parts for an ICPC package; --format oj needs none",
                  export->puzzle->name);
    g_autoptr(Collection) tests = collection_new(export->puzzle);
    progress_show("Choosing and writing the tests");
    ON_FAILURE(remove_unfinished, (void *)unfinished);
    choose_tests(export, tests);
    make_folders(folder);
    write_tests(export, tests, unfinished);
    if (export->is_icpc)
        write_package(export, unfinished);
    progress_clear();
    catch_stop_signals(); // so that Ctrl-C cannot leave half of them moved
    move_contents(unfinished, folder);
    remove_tree(unfinished);

    for (const struct planted_bug *bug = export->puzzle->planted_bugs; bug->name; bug++)
        if (planted_bug_applies(export->puzzle, bug, export->problem)) {
            export->bugs++;
            export->bugs_exposed += collection_exposer(tests, bug, export->problem) != NULL;
        }
}

static bool is_package_name(const char *folder) {
    const char *real = real_path(folder);
    const char *name = base_name(real ? real : folder);
    return name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789")] == '\0';
}

void command_export(int argc, char **argv) {
    const char *format = "";
    g_autoptr(GPtrArray) samples = strings_new();
    const struct flag flags[] = {
        {"format", "oj|icpc", "a folder for online-judge-tools, or an ICPC problem package",
         .text = &format},
        SAMPLES_FLAG(samples),
        {0},
    };
    const struct usage usage = {
        .command = "export",
        .operands = "PROBLEM --format oj|icpc DIR",
        .about = "Writes 200 strong boards as tests, named for their purpose, into a new or empty "
                 "folder.",
        .example = "twinsolve export marbles-path --format icpc marblespath",
        .least_operands = 2,
        .most_operands = 2,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    if (strcmp(format, "oj") != 0 && strcmp(format, "icpc") != 0)
        refuse(&usage, "--format must be oj or icpc");
    struct export export = {.is_icpc = strcmp(format, "icpc") == 0};
    export.problem = problem_argument(&usage, operands.items[0], &export.puzzle);
    const char *folder = operands.items[1];
    take_samples(samples, export.puzzle);
    export_run(&export, folder);
    printf("Wrote %zu tests to %s.", export.tests, folder);
    if (export.bugs > 0)
        printf(" They expose %d of the %d planted bugs that apply.", export.bugs_exposed,
               export.bugs);
    putchar('\n');
    if (export.is_icpc && !is_package_name(folder))
        fputs("Rename the folder before you install it: a package's name has only a-z and 0-9.\n",
              stderr);
    conclude(export.bugs_exposed < export.bugs);
}
