#include "tool/corpus/corpus.h"

#include "tool/base/home.h"
#include "tool/corpus/cover.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

struct path corpus_folder(const char *given) {
    const char *folder = given ? given : getenv("TWINSOLVE_CORPUS");
    return folder && *folder ? path_of("%s", folder) : home_data("corpus");
}

// A file of several boards is someone's own work, so it is pinned wherever it is.
static bool read_member(struct collection *collection, const char *path, bool pinned,
                        struct strings *copies, struct trouble *trouble) {
    size_t before = collection->count;
    struct collection file = {.puzzle = collection->puzzle};
    bool loaded = collection_load_file(&file, path, trouble);
    pinned |= file.count > 1;
    for (size_t i = 0; i < file.count; i++) {
        struct specimen *added = collection_add(collection, &file.items[i].board, path);
        if (added)
            added->pinned = pinned;
    }
    if (copies && !pinned && collection->count == before)
        strings_add(copies, "%s", path);
    collection_free(&file);
    return loaded;
}

bool corpus_read(struct collection *collection, const char *corpus, struct strings *copies,
                 struct trouble *trouble) {
    struct path folder = path_of("%s/%s", corpus, collection->puzzle->name);
    struct path fuzzed = path_of("%s/" FUZZED_FOLDER "/", folder.text);
    struct strings paths = {0};
    bool ok = !is_folder(folder.text) || find_files(folder.text, ".in", &paths, trouble);
    // The pinned boards go first, so that of two equal boards the fuzzed one is the copy.
    for (int pinned = 1; pinned >= 0; pinned--)
        for (size_t i = 0; ok && i < paths.count; i++)
            if (starts_with(paths.items[i], fuzzed.text) != pinned)
                ok = read_member(collection, paths.items[i], pinned, copies, trouble);
    strings_free(&paths);
    return ok;
}

bool corpus_load(struct collection *collection, const char *corpus, struct trouble *trouble) {
    return corpus_read(collection, corpus, NULL, trouble) &&
           (collection->count > 0 ||
            broken(trouble, "%s: the corpus has no %s boards", corpus, collection->puzzle->name));
}

bool corpus_load_strongest(struct collection *collection, const struct problem *problem,
                           struct trouble *trouble) {
    if (!corpus_load(collection, corpus_folder(NULL).text, trouble))
        return false;
    collection_keep_legal(collection);
    collection_study(collection, problem);
    order_by_strength(collection, problem);
    return true;
}

struct path name_for(const struct puzzle *puzzle, const char *reason, int answer) {
    if (answer == NO_WIN)
        return path_of("%s-no-win", reason);
    return path_of("%s-%d-%s%s", reason, answer, puzzle->move_name, answer == 1 ? "" : "s");
}

static bool remove_board(const char *path, struct trouble *trouble) {
    if (unlink(path) != 0)
        return broken(trouble, "%s: cannot remove: %s", path, strerror(errno));
    unlink(with_suffix(path, ".out").text);
    return true;
}

bool corpus_prune(const char *corpus, const struct puzzle *puzzle, struct corpus_change *change,
                  struct trouble *trouble) {
    struct collection collection = {.puzzle = puzzle};
    struct strings needless = {0};
    bool ok = corpus_read(&collection, corpus, &needless, trouble);
    if (ok) {
        collection_study(&collection, NULL);
        *change = (struct corpus_change){.before = collection.count + needless.count,
                                         .duplicates = needless.count};
        change->after = cover_with_few(&collection);
        for (size_t i = change->after; i < collection.count; i++)
            strings_add(&needless, "%s", collection.items[i].path);
    }
    for (size_t i = 0; ok && i < needless.count; i++)
        ok = remove_board(needless.items[i], trouble);
    strings_free(&needless);
    collection_free(&collection);
    return ok;
}
