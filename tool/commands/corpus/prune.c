#include "tool/commands/corpus/change.h"

#include <errno.h>

// The files that a link in the corpus leads to, since the link would be left with nothing.
static GHashTable *link_targets(const char *corpus) {
    GHashTable *targets = string_set_new();
    g_autoptr(GPtrArray) paths = strings_new();
    find_files(corpus, "", paths, NULL);
    for (guint i = 0; i < paths->len; i++) {
        char *real = g_file_test(paths->pdata[i], G_FILE_TEST_IS_SYMLINK)
                         ? realpath(paths->pdata[i], NULL)
                         : NULL;
        if (real)
            g_hash_table_add(targets, real);
    }
    return targets;
}

// A file that is reached through a link, to itself or to a folder, has its home elsewhere.
static bool may_remove(const char *path, const char *fuzzed, GHashTable *targets) {
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *answer = real ? with_suffix(real, ".out") : NULL;
    return real && g_str_has_prefix(real, fuzzed) && !g_hash_table_contains(targets, real) &&
           !g_hash_table_contains(targets, answer);
}

bool corpus_prune(const char *corpus, const struct puzzle *puzzle, struct corpus_change *change,
                  GError **error) {
    g_autoptr(Collection) collection = collection_new(puzzle);
    g_autoptr(GPtrArray) needless = strings_new();
    if (!corpus_read(collection, corpus, needless, error))
        return false;
    collection_study(collection, NULL);
    *change = (struct corpus_change){.before = collection_count(collection) + needless->len,
                                     .duplicates = needless->len};
    for (size_t i = cover_with_few(collection); i < collection_count(collection); i++)
        g_ptr_array_add(needless, g_strdup(entry_at(collection, i)->path));

    g_autoptr(GHashTable) targets = link_targets(corpus);
    g_autofree char *folder = g_build_filename(corpus, puzzle->name, NULL);
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *fuzzed =
        g_build_filename(real_folder ? real_folder : folder, FUZZED_FOLDER "/", NULL);
    change->after = change->before;
    for (guint i = 0; i < needless->len; i++) {
        const char *path = needless->pdata[i];
        if (!may_remove(path, fuzzed, targets))
            continue;
        if (unlink(path) != 0)
            return broken(error, "%s: cannot remove: %s", path, strerror(errno));
        g_autofree char *answer = with_suffix(path, ".out");
        unlink(answer);
        change->after--;
    }
    return true;
}
