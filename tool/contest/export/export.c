#include "tool/contest/export/export.h"

#include "fuzz/boards/answer.h"
#include "tool/boards/corpus.h"
#include "tool/contest/judge/judge.h"

#include <errno.h>

enum { SAMPLES = 3 };

// Boards that a person can work out: the shortest in text for each of three ranges of answers.
// The first range shows a board with no win, if there is one.
static void pin_samples(struct collection *tests, const struct problem *problem) {
    static const int ranges[SAMPLES][2] = {{NO_WIN, 2}, {3, 5}, {6, 9}};
    for (int range = 0; range < SAMPLES; range++) {
        struct entry *best = NULL;
        size_t shortest = SIZE_MAX;
        for (size_t i = 0; i < collection_count(tests); i++) {
            struct entry *test = entry_at(tests, i);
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
static bool choose_tests(const struct export *export, struct collection *tests, GError **error) {
    struct board_order order;
    bool ok = board_order_open(&order, export->puzzle, export->problem, NULL, 0, error);
    for (const ts_board *board; ok && collection_count(tests) < EXPORT_TESTS_MAX &&
                                (board = board_order_next(&order, false, false));)
        collection_add(tests, board, NULL);
    board_order_close(&order);
    collection_study(tests, export->problem);
    pin_samples(tests, export->problem);
    return ok;
}

// A test that is the first to expose a planted bug is named for it.
static char *purpose_of(const struct export *export, const struct collection *tests,
                        const struct entry *test, const char *reason) {
    for (const struct planted_bug *bug = export->puzzle->planted_bugs; bug->name; bug++)
        if (collection_exposer(tests, bug, export->problem) == test)
            return g_strconcat("exposes-", bug->name, NULL);
    return name_for(export->puzzle, reason, test->answer);
}

static bool write_tests(struct export *export, const struct collection *tests, const char *folder,
                        GError **error) {
    g_autofree const char **reasons = collection_reasons(tests);
    bool is_icpc = export->format == EXPORT_ICPC;
    bool ok = true;
    g_autoptr(GPtrArray) boards = collection_boards(tests);
    for (size_t i = 0, cases; ok && i < boards->len; i += cases) {
        const struct entry *test = entry_at(tests, i);
        cases = 1;
        while (i + cases < boards->len &&
               may_share_input(export->problem, export->tests, cases, test->board) &&
               may_share_input(export->problem, export->tests, cases, boards->pdata[i + cases]))
            cases++;
        const char *group = test->pinned ? "data/sample/" : "data/secret/";
        g_autofree char *purpose = purpose_of(export, tests, test, reasons[i]);
        g_autofree char *stem = g_strdup_printf("%s/%s%03zu-%s", folder, is_icpc ? group : "",
                                                ++export->tests, purpose);
        g_autofree char *text = input_text(boards_in(boards) + i, cases);
        g_autofree char *output =
            expected_output(export->problem, boards_in(boards) + i, cases, spot_checked_answer);
        ok = make_folder_for(stem, error) && write_beside(stem, ".in", text, WRITE_NEW, error) &&
             write_beside(stem, is_icpc ? ".ans" : ".out", output, WRITE_NEW, error);
    }
    return ok;
}

static bool move_contents(const char *from, const char *to, GError **error) {
    g_autoptr(GPtrArray) paths = list_starting_with(from, "");
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *target = g_build_filename(to, base_name(paths->pdata[i]), NULL);
        if (rename(paths->pdata[i], target) != 0)
            return broken(error, "%s: cannot fill this folder: %s", to, strerror(errno));
    }
    return true;
}

bool export_run(struct export *export, const char *folder, GError **error) {
    if (is_folder(folder) && !folder_is_empty(folder))
        return bad_input(error, "%s: this folder is not empty, so it is left as it is", folder);
    if (export->format == EXPORT_ICPC && (export->puzzle->file || !has_package(export->puzzle)))
        return bad_input(error, "%s has no parts for an ICPC package; --format oj needs none",
                         export->puzzle->name);
    g_autoptr(Collection) tests = collection_new(export->puzzle);
    g_autofree char *unfinished = g_strdup_printf("%s/.unfinished-%d", folder, getpid());
    bool ok = choose_tests(export, tests, error) && make_folders(folder, error) &&
              write_tests(export, tests, unfinished, error) &&
              (export->format != EXPORT_ICPC || write_package(export, unfinished, error)) &&
              move_contents(unfinished, folder, error);
    remove_tree(unfinished);

    for (const struct planted_bug *bug = export->puzzle->planted_bugs; bug->name; bug++)
        if (planted_bug_applies(export->puzzle, bug, export->problem)) {
            export->bugs++;
            export->bugs_exposed += collection_exposer(tests, bug, export->problem) != NULL;
        }
    return ok;
}
