#include "fuzz/answer.h"
#include "tool/commands.h"
#include "tool/corpus/corpus.h"

#include <string.h>

static bool add(const char *corpus, struct operands sources, struct trouble *trouble) {
    struct corpus_change changes[PUZZLES_MAX];
    struct strings notes = {0};
    bool ok = corpus_add(corpus, sources.items + 1, sources.count - 1, changes, &notes, trouble);
    print_lines(stderr, &notes);
    strings_free(&notes);
    for (int p = 0; ok && puzzles[p]; p++)
        printf("%-8s added %s, dropped %s; now %s\n", puzzles[p]->name,
               counted(changes[p].after - changes[p].before, "board").text,
               counted(changes[p].duplicates, "duplicate").text,
               with_commas(changes[p].after).text);
    return ok;
}

static bool prune(const char *corpus, const struct puzzle *puzzle, struct trouble *trouble) {
    struct corpus_change change;
    if (!corpus_prune(corpus, puzzle, &change, trouble))
        return false;
    printf("%-8s removed %s; the %s left cover the same\n", puzzle->name,
           counted(change.before - change.after, "board").text, with_commas(change.after).text);
    return true;
}

static void print_features(const struct puzzle *puzzle, const struct features *features) {
    printf("  features covered: %d\n", features_count_new(features, &(struct features){0}));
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
    int bugs = 0;
    int exposed = 0;
    const struct mutant *mutants = collection->puzzle->mutants;
    for (; mutants[bugs].name; bugs++)
        exposed += collection_exposer(collection, &mutants[bugs], NULL) != NULL;
    printf("  planted bugs exposed: %d of %d\n", exposed, bugs);
    for (const struct mutant *mutant = mutants; mutant->name; mutant++)
        if (!collection_exposer(collection, mutant, NULL))
            printf("    not exposed: %s\n", mutant->name);
}

static bool stats(const char *corpus, const struct puzzle *puzzle, struct trouble *trouble) {
    struct collection collection = {.puzzle = puzzle};
    bool ok = corpus_read(&collection, corpus, NULL, trouble);
    if (ok) {
        collection_study(&collection, NULL);
        uint64_t answers[ANSWER_BINS] = {0};
        struct features features = {0};
        size_t pinned = 0;
        for (size_t i = 0; i < collection.count; i++) {
            answers[answer_bin(collection.items[i].answer)]++;
            features_merge(&features, &collection.items[i].features);
            pinned += collection.items[i].pinned;
        }
        printf("%s: %s, %zu of them named or findings\n  answers (fewest %ss:boards):\n",
               puzzle->name, counted(collection.count, "board").text, pinned, puzzle->move_name);
        print_answer_counts(stdout, answers, ANSWER_BINS, "    ");
        print_features(puzzle, &features);
        print_bugs(&collection);
    }
    collection_free(&collection);
    return ok;
}

int command_corpus(int argc, char **argv) {
    const char *given = NULL;
    const struct flag flags[] = {
        {"corpus", "DIR", "the corpus (default: TWINSOLVE_CORPUS, or the shipped one)",
         .text = &given},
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
    struct path corpus = corpus_folder(given);
    struct trouble trouble = {0};
    if (strcmp(action, "add") == 0) {
        if (operands.count < 2)
            refuse(&usage, "add needs a file or a folder");
        return add(corpus.text, operands, &trouble) ? EXIT_CLEAN : report_trouble(&trouble);
    }
    bool is_prune = strcmp(action, "prune") == 0;
    if ((!is_prune && strcmp(action, "stats") != 0) || operands.count > 2)
        refuse(&usage, "expected %s", usage.operands);
    const struct puzzle *only = puzzle_argument(&usage, operands.items[1]);
    bool ok = is_folder(corpus.text) || bad_input(&trouble, "%s: no such folder", corpus.text);
    bool has_boards = false;
    for (int p = 0; puzzles[p]; p++)
        has_boards |= is_folder(path_of("%s/%s", corpus.text, puzzles[p]->name).text);
    ok = ok &&
         (has_boards ||
          broken(&trouble, "%s: this is no corpus: it has no folder for any puzzle", corpus.text));
    for (int p = 0; ok && puzzles[p]; p++)
        if (!only || only == puzzles[p])
            ok = (is_prune ? prune : stats)(corpus.text, puzzles[p], &trouble);
    return ok ? EXIT_CLEAN : report_trouble(&trouble);
}
