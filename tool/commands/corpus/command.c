#include "fuzz/boards/answer.h"
#include "tool/commands/commands.h"
#include "tool/commands/corpus/change.h"

static int add(const char *corpus, struct operands sources, const struct problem *problem) {
    struct corpus_change changes[PUZZLE_COUNT];
    g_autoptr(GPtrArray) conflicts = strings_new();
    g_autoptr(GError) error = NULL;
    bool ok = corpus_add(corpus, sources.items + 1, sources.count - 1, problem, changes, conflicts,
                         &error);
    print_lines(stdout, conflicts);
    if (conflicts->len > 0)
        puts("Nothing was added. Either that file or ref is wrong, so find out which first.");
    for (int p = 0; ok && puzzles[p]; p++)
        printf("%-8s added %s, dropped %s; now %s\n", puzzles[p]->name,
               counted(changes[p].after - changes[p].before, "board").text,
               counted(changes[p].duplicates, "duplicate").text,
               with_commas(changes[p].after).text);
    return conclude(error, conflicts->len > 0);
}

static bool prune(const char *corpus, const struct puzzle *puzzle, GError **error) {
    struct corpus_change change;
    if (!corpus_prune(corpus, puzzle, &change, error))
        return false;
    printf("%-8s removed %s; the %s left cover the same\n", puzzle->name,
           counted(change.before - change.after, "board").text, with_commas(change.after).text);
    return true;
}

static void print_features(const struct puzzle *puzzle, const struct feature_set *features) {
    printf("  features covered: %d\n", features_count_new(features, &(struct feature_set){0}));
    int width = 0;
    for (const struct feature_family *family = puzzle->families; family->name; family++) {
        int count = 0;
        for (int feature = family->first; feature < family_end(family); feature++)
            count += has_feature(features, feature);
        width += printf("%s%s:%d", width ? " " : "    ", family->name, count);
        if (width > 64 || !family[1].name) {
            putchar('\n');
            width = 0;
        }
    }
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

static bool stats(const char *corpus, const struct puzzle *puzzle, GError **error) {
    g_autoptr(Collection) collection = collection_new(puzzle);
    if (!corpus_read(collection, corpus, NULL, error))
        return false;
    collection_study(collection, NULL);
    uint64_t answers[ANSWER_BINS] = {0};
    struct feature_set features = {0};
    size_t pinned = 0;
    for (size_t i = 0; i < collection_count(collection); i++) {
        const struct entry *entry = entry_at(collection, i);
        answers[answer_bin(entry->answer)]++;
        features_merge(&features, &entry->features);
        pinned += entry->pinned;
    }
    printf("%s: %s, %zu of them named or findings\n  answers (fewest %ss:boards):\n", puzzle->name,
           counted(collection_count(collection), "board").text, pinned, puzzle->move_name);
    print_answer_counts(stdout, answers, ANSWER_BINS, 4);
    print_features(puzzle, &features);
    if (planted_bug_count(puzzle) > 0)
        print_bugs(collection);
    return true;
}

int command_corpus(int argc, char **argv) {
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
    g_autofree char *corpus = corpus_folder(given);
    if (is_add) {
        if (operands.count < 2)
            refuse(&usage, "add needs a file or a folder");
        return add(corpus, operands, named);
    }

    bool is_prune = strcmp(action, "prune") == 0;
    if ((!is_prune && strcmp(action, "stats") != 0) || operands.count > 2 || problem)
        refuse(&usage, "expected %s", problem ? "--problem only with add" : usage.operands);
    g_autoptr(GError) error = NULL;
    bool ok = is_folder(corpus) ? is_corpus(corpus, &error)
                                : bad_input(&error, "%s: no such folder", corpus);
    for (int p = 0; ok && puzzles[p]; p++)
        if (!only || only == puzzles[p])
            ok = (is_prune ? prune : stats)(corpus, puzzles[p], &error);
    return conclude(error, false);
}
