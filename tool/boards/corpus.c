#include "tool/boards/corpus.h"

char *corpus_folder(const char *given) {
    const char *folder = given ? given : getenv("TWINSOLVE_CORPUS");
    if (folder && *folder)
        return g_strdup(folder);
    return puzzles[0]->file ? g_strdup("corpus") : home_data("corpus");
}

bool is_corpus(const char *corpus, GError **error) {
    for (const struct puzzle *const *puzzle = puzzles; *puzzle; puzzle++)
        if (has_entry(corpus, (*puzzle)->name))
            return true;
    return broken(error, "%s: this is no corpus: it has no folder for any puzzle", corpus);
}

// A file of several boards is someone's own work, so it is pinned wherever it is. So is one with a
// history.
static bool read_member(struct collection *collection, const char *path, bool pinned,
                        GPtrArray *copies, GError **error) {
    const struct puzzle *puzzle = collection->puzzle;
    g_autoptr(GPtrArray) boards = read_boards(path, &puzzle, error);
    if (!boards)
        return false;
    g_autofree char *history = with_suffix(path, ".history");
    pinned |= boards->len > 1 || path_exists(history);
    for (guint i = 0; i < boards->len; i++) {
        struct entry *added = collection_add(collection, boards->pdata[i], path);
        if (added)
            added->pinned = pinned;
        else if (copies && !pinned)
            g_ptr_array_add(copies, g_strdup(path));
    }
    return true;
}

bool corpus_read(struct collection *collection, const char *corpus, GPtrArray *copies,
                 GError **error) {
    g_autofree char *folder = g_build_filename(corpus, collection->puzzle->name, NULL);
    g_autofree char *fuzzed = g_build_filename(folder, FUZZED_FOLDER "/", NULL);
    g_autoptr(GPtrArray) paths = strings_new();
    bool ok = !is_folder(folder) || find_files(folder, ".in", paths, error);
    // The pinned boards go first, so that of two equal boards the fuzzed one is the copy.
    for (int pinned = 1; pinned >= 0; pinned--)
        for (guint i = 0; ok && i < paths->len; i++)
            if (g_str_has_prefix(paths->pdata[i], fuzzed) != pinned)
                ok = read_member(collection, paths->pdata[i], pinned, copies, error);
    return ok;
}

bool corpus_load(struct collection *collection, GError **error) {
    g_autofree char *corpus = corpus_folder(NULL);
    return (collection->puzzle->file || is_corpus(corpus, error)) &&
           corpus_read(collection, corpus, NULL, error);
}

bool corpus_load_strongest(struct collection *collection, const struct problem *problem,
                           GError **error) {
    if (!corpus_load(collection, error))
        return false;
    collection_keep_legal(collection);
    collection_study(collection, problem);
    order_by_strength(collection, problem);
    return true;
}

char *name_for(const struct puzzle *puzzle, const char *reason, int answer) {
    if (answer == NO_WIN)
        return g_strdup_printf("%s-no-win", reason);
    return g_strdup_printf("%s-%d-%s%s", reason, answer, puzzle->move_name, answer == 1 ? "" : "s");
}
