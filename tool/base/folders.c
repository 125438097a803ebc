#include "tool/base/base.h"

#include <dirent.h>
#include <ftw.h>

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *with_suffix(const char *path, const char *suffix) {
    const char *dot = strrchr(base_name(path), '.');
    return formatted("%.*s%s", dot ? (int)(dot - path) : INT_MAX, path, suffix);
}

bool path_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool has_entry(const char *folder, const char *name) {
    return path_exists(path_of(folder, name));
}

bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool is_within(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

const char *path_from(const char *path, const char *folder) {
    return folder && g_str_has_prefix(path, joined(folder, "/")) ? path + strlen(folder) + 1 : path;
}

bool folder_is_empty(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    return entries && !g_dir_read_name(entries);
}

void make_folders(const char *path) {
    if (!*path)
        bad_input("a folder's name cannot be empty");
    if (g_mkdir_with_parents(path, 0777) == 0 && is_folder(path))
        return;
    if (errno == ENOTDIR || errno == EEXIST)
        bad_input("%s: a file is in the way, and a folder is needed", path);
    broken("%s: cannot make this folder: %s", path, strerror(errno));
}

void make_folder_for(const char *file) {
    make_folders(folder_of(file));
}

const char *make_unique_folder(const char *start) {
    g_autofree char *folder = g_strjoin("", start, "XXXXXX", NULL);
    if (!g_mkdtemp_full(folder, 0777))
        broken("%s: cannot make a folder here: %s", folder_of(folder), strerror(errno));
    return intern(folder);
}

static int remove_one(const char *path, const struct stat *, int, struct FTW *) {
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_one, 16, FTW_DEPTH | FTW_PHYS);
}

void remove_unfinished(void *folder, struct error *) {
    remove_tree(folder);
}

static bool list(const char *folder, const char *start, GPtrArray *paths) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, versionsort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (name[0] != '.' && g_str_has_prefix(name, start))
            strings_add_each(paths, path_of(folder, name));
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}

GPtrArray *list_starting_with(const char *folder, const char *start) {
    g_autofree char *within = g_strndup(start, (size_t)(base_name(start) - start));
    GPtrArray *paths = strings_new();
    list(path_of(folder, within), base_name(start), paths);
    return paths;
}

// False if the folder has been walked, under any name.
static bool mark_as_walked(GHashTable *walked, const char *folder) {
    return !real_path(folder) || texts_add(walked, real_path(folder));
}

static const struct error *walk(const char *folder, const char *suffix, GPtrArray *paths,
                                GHashTable *walked) {
    g_autoptr(GPtrArray) entries = strings_new();
    if (!mark_as_walked(walked, folder))
        return NULL;
    if (!list(folder, "", entries))
        return input_error("%s: cannot read this folder: %s", folder, strerror(errno));
    const struct error *error = NULL;
    FOR_EACH_WHILE (const char *, path, entries, !error) {
        if (is_folder(path))
            error = walk(path, suffix, paths, walked);
        else if (g_str_has_suffix(path, suffix))
            strings_add_each(paths, path);
    }
    return error;
}

const struct error *try_find_files(const char *folder, const char *suffix, GPtrArray *paths) {
    g_autoptr(GHashTable) walked = hashes_new();
    // Nor is a link followed back up, out of the folder.
    for (const char *above = real_path(folder); above && above[1];)
        mark_as_walked(walked, above = folder_of(above));
    return walk(folder, suffix, paths, walked);
}

GPtrArray *find_files(const char *folder, const char *suffix) {
    GPtrArray *paths = strings_new();
    must(try_find_files(folder, suffix, paths));
    return paths;
}
