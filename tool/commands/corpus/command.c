#include "fuzz/boards/answer.h"
#include "tool/commands/commands.h"
#include "tool/commands/corpus/change.h"

static void print_features(const struct puzzle *puzzle, const struct feature_set *features) {
    printf("  features covered: %d\n", features_count_new(features, &(struct feature_set){0}));
    GString *text = g_string_new("");
    for (const struct feature_family *family = puzzle->families; family->name; family++) {
        int count = 0;
        for (int feature = family->first; feature < family_end(family); feature++)
            count += has_feature(features, feature);
        g_string_append_printf(text, "%s:%d ", family->name, count);
    }
    fold(stdout, 4, g_string_free(text, false));
}

static void print_bugs(const struct collection *collection) {
    g_autoptr(GPtrArray) missed = strings_new();
    for (const struct planted_bug *bug = collection->puzzle->planted_bugs; bug->name; bug++)
        if (!collection_exposer(collection, bug, NULL))
            strings_add(missed, "    not exposed: %s", bug->name);
    int bugs = planted_bug_count(collection->puzzle);
    printf("  planted bugs exposed: %d of %d\n", bugs - (int)missed->len, bugs);
    print_lines(stdout, missed);
}

static void stats(const char *corpus, const struct puzzle *puzzle) {
    g_autoptr(Collection) collection = collection_new(puzzle);
    corpus_read(collection, corpus, NULL);
    collection_study(collection, NULL);
    uint64_t answers[ANSWER_BINS] = {0};
    struct feature_set features = {0};
    size_t pinned = 0;
    FOR_EACH (const struct entry *, entry, collection->entries) {
        answers[answer_bin(entry->answer)]++;
        features_merge(&features, &entry->features);
        pinned += entry->pinned;
    }
    printf("%s: %s, %zu of them named or findings\n  answers (fewest %ss:boards):\n", puzzle->name,
           counted(collection_count(collection), "board"), pinned, puzzle->move_name);
    print_answer_counts(stdout, answers, ANSWER_BINS, 4);
    print_features(puzzle, &features);
    if (planted_bug_count(puzzle) > 0)
        print_bugs(collection);
}

void command_corpus(int argc, char **argv) {
    const char *given = NULL;
    const char *problem = NULL;
    const struct flag flags[] = {
        {"corpus", "DIR", "the corpus (default: TWINSOLVE_CORPUS, or the shipped one)",
         .text = &given},
        {"problem", "NAME|FILE", "for add: the boards' puzzle, and what their .out or .ans holds",
         .text = &problem},
        {0},
    };
    const struct usage usage = {
        .command = "corpus",
        .operands = "(add PATH... | prune [PUZZLE] | stats [PUZZLE]) [OPTION...]",
        .about =
            "add    takes files of boards, findings or a whole campaign, and drops duplicates.\n"
            "prune  removes the boards in fuzzed/ that the others make needless.\n"
            "stats  shows the spread of answers, features covered and planted bugs exposed.",
        .example = "twinsolve corpus add campaigns/night && twinsolve corpus prune",
        .least_operands = 1,
        .most_operands = SIZE_MAX,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    const char *action = operands.items[0];
    bool is_add = strcmp(action, "add") == 0;
    const char *name = is_add ? problem : operands.items[1];
    const struct puzzle *only = NULL;
    const struct problem *named = name ? problem_argument(&usage, name, &only) : NULL;
    const char *corpus = corpus_folder(given, only);
    if (is_add && operands.count < 2)
        refuse(&usage, "add needs a file or a folder");
    if (is_add)
        corpus_add(corpus, operands.items + 1, named, only);

    bool is_prune = strcmp(action, "prune") == 0;
    if ((!is_prune && strcmp(action, "stats") != 0) || operands.count > 2 || problem)
        refuse(&usage, "expected %s", problem ? "--problem only with add" : usage.operands);
    if (!is_folder(corpus))
        bad_input("%s: no such folder", corpus);
    check_is_corpus(corpus, only);
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(only))
        if (!only || only == puzzle)
            (is_prune ? corpus_prune : stats)(corpus, puzzle);
    end_with(EXIT_CLEAN);
}
