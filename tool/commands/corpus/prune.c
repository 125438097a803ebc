#include "tool/commands/corpus/change.h"

// The files that a link in the corpus leads to, since the link would be left with nothing.
static GHashTable *link_targets(const char *corpus) {
    GHashTable *targets = hashes_new();
    g_autoptr(GPtrArray) paths = strings_new();
    try_find_files(corpus, "", paths);
    FOR_EACH (const char *, path, paths)
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            texts_add(targets, real_path(path));
    return targets;
}

// A file that is reached through a link, to itself or to a folder, has its home elsewhere.
static bool may_remove(const char *path, const char *fuzzed, GHashTable *targets) {
    const char *real = real_path(path);
    return real && g_str_has_prefix(real, fuzzed) && !hashes_have(targets, (uintptr_t)real) &&
           !hashes_have(targets, (uintptr_t)with_suffix(real, ".out"));
}

void corpus_prune(const char *corpus, const struct puzzle *puzzle) {
    g_autoptr(Collection) collection = collection_new(puzzle);
    g_autoptr(GPtrArray) needless = strings_new();
    corpus_read(collection, corpus, needless);
    collection_study(collection, NULL);
    size_t before = collection_count(collection) + needless->len;
    for (size_t i = cover_with_few(collection); i < collection_count(collection); i++)
        strings_add_each(needless, entry_at(collection, i)->path);

    g_autoptr(GHashTable) targets = link_targets(corpus);
    const char *folder = path_of(corpus, puzzle->name);
    const char *real_folder = real_path(folder);
    const char *fuzzed = path_of(real_folder ? real_folder : folder, FUZZED_FOLDER "/");
    size_t removed = 0;
    FOR_EACH (const char *, path, needless) {
        if (!may_remove(path, fuzzed, targets))
            continue;
        if (unlink(path) != 0)
            broken("%s: cannot remove: %s", path, strerror(errno));
        unlink(with_suffix(path, ".out"));
        removed++;
    }
    printf("%-8s removed %s; the %s left cover the same\n", puzzle->name, counted(removed, "board"),
           with_commas(before - removed));
}
