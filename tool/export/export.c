#include "tool/export/export.h"

#include "fuzz/answer.h"
#include "tool/corpus/corpus.h"
#include "tool/judge/board_order.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { SAMPLES = 3 };

// Boards that a person can work out: the shortest in text for each of three ranges of answers.
// The first range shows a board with no win, if there is one.
static void pin_samples(struct collection *tests, const struct problem *problem) {
    static const int ranges[SAMPLES][2] = {{NO_WIN, 2}, {3, 5}, {6, 9}};
    for (int i = 0; i < SAMPLES; i++) {
        struct specimen *best = NULL;
        size_t shortest = SIZE_MAX;
        for (struct specimen *test = tests->items; test < tests->items + tests->count; test++) {
            size_t length = strlen(text_of_board(&test->board).text) +
                            (test->answer == NO_WIN ? 0 : BOARD_TEXT_MAX);
            if (test->answer >= ranges[i][0] &&
                test->answer <= smaller(ranges[i][1], problem->limit) && length < shortest) {
                best = test;
                shortest = length;
            }
        }
        if (best)
            best->pinned = true;
    }
}

// The boards that `judge` would try first.
static bool choose_tests(const struct export *export, struct collection *tests,
                         struct trouble *trouble) {
    struct lineup lineup;
    bool ok = lineup_open(&lineup, export->puzzle, export->problem, "", 0, trouble);
    while (ok && tests->count < EXPORT_TESTS_MAX) {
        ts_board board;
        lineup_next(&lineup, &board);
        collection_add(tests, &board, NULL);
    }
    lineup_close(&lineup);
    collection_study(tests, export->problem);
    pin_samples(tests, export->problem);
    return ok;
}

// A test that is the first to expose a planted bug is named for it.
static struct path purpose_of(const struct export *export, const struct collection *tests,
                              const struct specimen *test, const char *reason) {
    for (const struct mutant *mutant = export->puzzle->mutants; mutant->name; mutant++)
        if (collection_exposer(tests, mutant, export->problem) == test)
            return path_of("exposes-%s", mutant->name);
    return name_for(export->puzzle, reason, test->answer);
}

static bool write_tests(const struct export *export, const struct collection *tests,
                        const char *folder, struct trouble *trouble) {
    const char **reasons = collection_reasons(tests);
    bool is_icpc = export->format == EXPORT_ICPC;
    bool ok = true;
    for (size_t i = 0; ok && i < tests->count; i++) {
        const struct specimen *test = &tests->items[i];
        const char *place = !is_icpc ? "" : test->pinned ? "data/sample/" : "data/secret/";
        struct path stem = path_of("%s/%s%03zu-%s", folder, place, i + 1,
                                   purpose_of(export, tests, test, reasons[i]).text);
        char output[OUTPUT_MAX];
        right_output(export->puzzle, export->problem, &test->board, output);
        ok = make_folder_for(stem.text, trouble) &&
             write_text(path_of("%s.in", stem.text).text, text_of_board(&test->board).text,
                        WRITE_NEW, trouble) &&
             write_text(path_of("%s.%s", stem.text, is_icpc ? "ans" : "out").text, output,
                        WRITE_NEW, trouble);
    }
    free(reasons);
    return ok;
}

static bool move_contents(const char *from, const char *to, struct trouble *trouble) {
    struct strings names = {0};
    bool ok = list_folder(from, &names);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = rename(path_of("%s/%s", from, names.items[i]).text,
                    path_of("%s/%s", to, names.items[i]).text) == 0;
    strings_free(&names);
    return ok || broken(trouble, "%s: cannot fill this folder: %s", to, strerror(errno));
}

bool export_run(struct export *export, const char *folder, struct trouble *trouble) {
    if (is_folder(folder) && !folder_is_empty(folder))
        return bad_input(trouble, "%s: this folder is not empty, so it is left as it is", folder);
    struct collection tests = {.puzzle = export->puzzle};
    struct path draft = path_of("%s/.draft-%d", folder, getpid());
    bool ok = choose_tests(export, &tests, trouble) && make_folders(folder, trouble) &&
              write_tests(export, &tests, draft.text, trouble) &&
              (export->format != EXPORT_ICPC || write_package(export, draft.text, trouble)) &&
              move_contents(draft.text, folder, trouble);
    remove_tree(draft.text);
    export->tests = tests.count;
    for (const struct mutant *mutant = export->puzzle->mutants; mutant->name; mutant++)
        if (mutant_applies(export->puzzle, mutant, export->problem)) {
            export->bugs++;
            export->bugs_exposed += collection_exposer(&tests, mutant, export->problem) != NULL;
        }
    collection_free(&tests);
    return ok;
}
