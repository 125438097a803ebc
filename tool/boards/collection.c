#include "tool/boards/collection.h"
#include "fuzz/boards/output.h"

static void entry_free(void *data) {
    struct entry *entry = data;
    free(entry->board);
    g_free(entry->exposes);
    g_free(entry);
}

struct collection *collection_new(const struct puzzle *puzzle) {
    return NEW(struct collection, puzzle, g_ptr_array_new_with_free_func(entry_free), hashes_new());
}

void collection_free(struct collection *collection) {
    if (!collection)
        return;
    g_ptr_array_unref(collection->entries);
    g_hash_table_unref(collection->by_hash);
    g_free(collection);
}

struct entry *collection_find(const struct collection *collection, const ts_board *board) {
    uint64_t hash = board_hash(board);
    return g_hash_table_lookup(collection->by_hash, &hash);
}

struct entry *collection_add(struct collection *collection, const ts_board *board,
                             const char *path) {
    uint64_t hash = board_hash(board);
    if (hashes_have(collection->by_hash, hash))
        return NULL;
    struct entry *entry = NEW(struct entry, board_duplicate(board), .path = intern(path));
    g_ptr_array_add(collection->entries, entry);
    g_hash_table_insert(collection->by_hash, g_memdup2(&hash, sizeof hash), entry);
    return entry;
}

const struct error *collection_load_file(struct collection *collection, const char *path) {
    struct board_file file;
    const struct error *error = board_file_open(&file, path, collection->puzzle);
    if (error)
        return error;
    for (const ts_board *board; (board = board_file_next(&file, ACCEPT_VALID));)
        collection_add(collection, board, path);
    return board_file_close(&file);
}

GPtrArray *collection_boards(const struct collection *collection) {
    GPtrArray *boards = g_ptr_array_new();
    FOR_EACH (struct entry *, entry, collection->entries)
        g_ptr_array_add(boards, entry->board);
    return boards;
}

void collection_keep_legal(struct collection *collection) {
    for (guint i = collection->entries->len; i-- > 0;) {
        const ts_board *board = entry_at(collection, i)->board;
        if (rules_of(board)->is_legal(board))
            continue;
        uint64_t hash = board_hash(board);
        g_hash_table_remove(collection->by_hash, &hash);
        g_ptr_array_remove_index(collection->entries, i);
    }
}

void collection_find_features(struct collection *collection) {
    FOR_EACH (struct entry *, entry, collection->entries) {
        struct features features;
        collection->puzzle->features(entry->board, &features);
        entry->features = features.set;
        entry->answer = spot_checked_answer(entry->board);
    }
}

int exposure_count(const struct puzzle *puzzle) {
    return planted_bug_count(puzzle) * problem_count(puzzle);
}

int exposure_index(const struct puzzle *puzzle, const struct planted_bug *bug,
                   const struct problem *problem) {
    return (int)((bug - puzzle->planted_bugs) * problem_count(puzzle) +
                 (problem - puzzle->problems));
}

static void run_planted_bugs(const struct puzzle *puzzle, const struct problem *problem,
                             struct entry *entry) {
    int right = right_number(problem, entry->answer);
    for (const struct planted_bug *bug = puzzle->planted_bugs; bug->name; bug++)
        entry->exposes[exposure_index(puzzle, bug, problem)] =
            planted_bug_number(bug, problem, entry->board) != right;
}

void collection_study(struct collection *collection, const struct problem *problem) {
    const struct puzzle *puzzle = collection->puzzle;
    collection_find_features(collection);
    FOR_EACH (struct entry *, entry, collection->entries) {
        g_free(entry->exposes);
        entry->exposes = g_new0(bool, (size_t)exposure_count(puzzle));
        bool is_legal = puzzle->rules->is_legal(entry->board);
        for (const struct problem *each = puzzle->problems; is_legal && each->name; each++)
            if (!problem || problem == each)
                run_planted_bugs(puzzle, each, entry);
    }
}

const struct entry *collection_exposer(const struct collection *collection,
                                       const struct planted_bug *bug,
                                       const struct problem *problem) {
    const struct puzzle *puzzle = collection->puzzle;
    FOR_EACH (struct entry *, entry, collection->entries)
        for (const struct problem *each = puzzle->problems; each->name; each++)
            if ((!problem || problem == each) && entry->exposes[exposure_index(puzzle, bug, each)])
                return entry;
    return NULL;
}

const char **collection_reasons(const struct collection *collection) {
    size_t count = collection_count(collection);
    g_autofree size_t *boards_with = g_new0(size_t, FEATURES);
    for (size_t i = 0; i < count; i++)
        for (int feature = 0; feature < FEATURES; feature++)
            boards_with[feature] += has_feature(&entry_at(collection, i)->features, feature);

    const char **reasons = g_new0(const char *, count);
    for (size_t i = 0; i < count; i++) {
        const struct feature_family *family = collection->puzzle->families;
        size_t rarest = SIZE_MAX;
        for (int feature = 0; feature < FEATURES; feature++) {
            family += feature == family_end(family);
            if (has_feature(&entry_at(collection, i)->features, feature) &&
                boards_with[feature] < rarest) {
                rarest = boards_with[feature];
                reasons[i] = family->name;
            }
        }
    }
    return reasons;
}
