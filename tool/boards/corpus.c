#include "tool/boards/corpus.h"

const char *corpus_folder(const char *given, const struct puzzle *puzzle) {
    const char *folder = given ? given : getenv("TWINSOLVE_CORPUS");
    if (folder && *folder)
        return folder;
    return puzzle && puzzle->file ? "corpus" : home_data("corpus");
}

void check_is_corpus(const char *corpus, const struct puzzle *named) {
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(named))
        if (has_entry(corpus, puzzle->name))
            return;
    broken("%s: this is no corpus: it has no folder for any puzzle", corpus);
}

// A file of several boards is someone's own work, so it is pinned wherever it is. So is one with a
// history.
static void read_member(struct collection *collection, const char *path, bool pinned,
                        GPtrArray *copies) {
    const struct puzzle *puzzle = collection->puzzle;
    g_autoptr(GPtrArray) boards = read_boards(path, &puzzle);
    pinned |= boards->len > 1 || path_exists(with_suffix(path, ".history"));
    FOR_EACH (const ts_board *, board, boards) {
        struct entry *added = collection_add(collection, board, path);
        if (added)
            added->pinned = pinned;
        else if (copies && !pinned)
            strings_add_each(copies, path);
    }
}

void corpus_read(struct collection *collection, const char *corpus, GPtrArray *copies) {
    const char *folder = path_of(corpus, collection->puzzle->name);
    g_autoptr(GPtrArray) paths = is_folder(folder) ? find_files(folder, ".in") : NULL;
    // The pinned boards go first, so that of two equal boards the fuzzed one is the copy.
    for (int pinned = 1; pinned >= 0; pinned--)
        FOR_EACH (const char *, path, paths)
            if (g_str_has_prefix(path, path_of(folder, FUZZED_FOLDER "/")) != pinned)
                read_member(collection, path, pinned, copies);
}

void corpus_load(struct collection *collection) {
    const char *corpus = corpus_folder(NULL, collection->puzzle);
    if (!collection->puzzle->file)
        check_is_corpus(corpus, collection->puzzle);
    corpus_read(collection, corpus, NULL);
}

void corpus_load_strongest(struct collection *collection, const struct problem *problem) {
    corpus_load(collection);
    collection_keep_legal(collection);
    collection_study(collection, problem);
    order_by_strength(collection, problem);
}

const char *name_for(const struct puzzle *puzzle, const char *reason, int answer) {
    if (answer == NO_WIN)
        return formatted("%s-no-win", reason);
    return formatted("%s-%d-%s%s", reason, answer, puzzle->move_name, answer == 1 ? "" : "s");
}
