// Tells the files of boards in a folder from others whose names end in .in.
#include "tool/boards/board_file.h"

// Such as config.h.in or Makefile.in, which a build fills in.
static bool is_template(const char *path, const struct puzzle *puzzle) {
    if (!matches("(\\.[A-Za-z+]+|^[A-Za-z]*file|^(configure|MANIFEST|requirements.*))\\.in$",
                 base_name(path)))
        return false;
    const char *answer = answer_path_of(path);
    g_autofree ts_board *board = answer ? NULL : read_one_board(path, puzzle);
    return !answer && !board;
}

// A corpus has FOLDER/PUZZLE/KIND/NAME.in. Returns FOLDER/PUZZLE if that is of another puzzle.
static const char *folder_of_other_puzzle(const char *folder, const char *path,
                                          const struct puzzle *puzzle) {
    const char *name =
        first_match("^/*([^/]+)/(named|findings|fuzzed)/[^/]+$", path + strlen(folder));
    const struct puzzle *owner = name ? puzzle_named(name) : NULL;
    return !name || (owner && (!puzzle || owner == puzzle)) ? NULL : path_of(folder, name);
}

bool find_board_files(const char *folder, const struct puzzle *puzzle, GPtrArray *paths,
                      GError **error) {
    g_autoptr(GPtrArray) all = strings_new();
    g_autoptr(GHashTable) named = hashes_new();
    bool ok = find_files(folder, ".in", all, error);
    FOR_EACH_WHILE (const char *, path, all, ok) {
        const char *other = folder_of_other_puzzle(folder, path, puzzle);
        if (other && texts_add(named, other))
            fprintf(stderr, "Passed over: %s, the corpus of another puzzle.\n", other);
        else if (!other && is_template(path, puzzle))
            fprintf(stderr, "Passed over: %s, which holds no board.\n", path);
        else if (!other)
            strings_add_each(paths, path);
    }
    return ok;
}
