#include "tool/corpus/collection.h"

#include "fuzz/answer.h"

#include <string.h>

struct specimen *collection_add(struct collection *collection, const ts_board *board,
                                const char *path) {
    if (!hashes_add(&collection->known, board_hash(collection->puzzle, board)))
        return NULL;
    struct specimen *specimen = APPEND(collection);
    *specimen = (struct specimen){.board = *board, .path = path ? must_have(strdup(path)) : NULL};
    return specimen;
}

bool collection_load_file(struct collection *collection, const char *path,
                          struct trouble *trouble) {
    struct board_file file;
    if (!board_file_open(&file, path, collection->puzzle, trouble))
        return false;
    for (ts_board board; board_file_next(&file, ACCEPT_VALID, &board);)
        collection_add(collection, &board, path);
    return board_file_close(&file, trouble);
}

bool collection_load_folder(struct collection *collection, const char *folder,
                            struct trouble *trouble) {
    struct strings paths = {0};
    bool loaded = find_files(folder, ".in", &paths, trouble);
    for (size_t i = 0; loaded && i < paths.count; i++)
        loaded = collection_load_file(collection, paths.items[i], trouble);
    strings_free(&paths);
    return loaded;
}

void collection_keep_legal(struct collection *collection) {
    size_t kept = 0;
    for (size_t i = 0; i < collection->count; i++)
        if (collection->puzzle->rules->is_legal(&collection->items[i].board))
            collection->items[kept++] = collection->items[i];
        else
            free(collection->items[i].path);
    collection->count = kept;
}

void collection_free(struct collection *collection) {
    for (size_t i = 0; i < collection->count; i++)
        free(collection->items[i].path);
    free(collection->items);
    hashes_free(&collection->known);
    *collection = (struct collection){.puzzle = collection->puzzle};
}

static uint32_t bugs_exposed(const struct puzzle *puzzle, const struct problem *problem,
                             const struct specimen *specimen) {
    int right = printed_number(problem, within(specimen->answer, problem->limit));
    uint32_t exposed = 0;
    for (int m = 0; puzzle->mutants[m].name; m++)
        if (mutant_number(puzzle, &puzzle->mutants[m], problem, &specimen->board) != right)
            exposed |= UINT32_C(1) << m;
    return exposed;
}

void collection_survey(struct collection *collection) {
    const struct puzzle *puzzle = collection->puzzle;
    for (size_t i = 0; i < collection->count; i++) {
        struct specimen *specimen = &collection->items[i];
        struct survey survey;
        puzzle->survey(&specimen->board, &survey);
        specimen->features = survey.features;
        specimen->answer = ref_answer(puzzle, &specimen->board);
    }
}

void collection_study(struct collection *collection, const struct problem *problem) {
    const struct puzzle *puzzle = collection->puzzle;
    collection_survey(collection);
    for (size_t i = 0; i < collection->count; i++) {
        struct specimen *specimen = &collection->items[i];
        bool is_legal = puzzle->rules->is_legal(&specimen->board);
        for (int p = 0; is_legal && puzzle->problems[p].name; p++)
            if (!problem || problem == &puzzle->problems[p])
                specimen->exposes[p] = bugs_exposed(puzzle, &puzzle->problems[p], specimen);
    }
}

const struct specimen *collection_exposer(const struct collection *collection,
                                          const struct mutant *mutant,
                                          const struct problem *problem) {
    const struct puzzle *puzzle = collection->puzzle;
    for (size_t i = 0; i < collection->count; i++)
        for (int p = 0; puzzle->problems[p].name; p++)
            if ((!problem || problem == &puzzle->problems[p]) &&
                collection->items[i].exposes[p] >> (mutant - puzzle->mutants) & 1)
                return &collection->items[i];
    return NULL;
}

const char **collection_reasons(const struct collection *collection) {
    size_t *boards_with = allocate(FEATURES, sizeof *boards_with);
    for (size_t i = 0; i < collection->count; i++)
        for (int feature = 0; feature < FEATURES; feature++)
            boards_with[feature] += has_feature(&collection->items[i].features, feature);
    const char **reasons = allocate(collection->count, sizeof *reasons);
    for (size_t i = 0; i < collection->count; i++) {
        const struct feature_family *family = collection->puzzle->families;
        size_t rarest = SIZE_MAX;
        for (int feature = 0; feature < FEATURES; feature++) {
            family += feature == family_end(family);
            if (has_feature(&collection->items[i].features, feature) &&
                boards_with[feature] < rarest) {
                rarest = boards_with[feature];
                reasons[i] = family->name;
            }
        }
    }
    free(boards_with);
    return reasons;
}
