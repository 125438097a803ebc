#include "tool/base/folders.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *with_suffix(const char *path, const char *suffix) {
    const char *dot = strrchr(base_name(path), '.');
    return g_strdup_printf("%.*s%s", dot ? (int)(dot - path) : INT_MAX, path, suffix);
}

bool path_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool has_entry(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return path_exists(path);
}

bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool is_within(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

bool folder_is_empty(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    return entries && !g_dir_read_name(entries);
}

bool make_folders(const char *path, GError **error) {
    if (!*path)
        return bad_input(error, "a folder's name cannot be empty");
    if (g_mkdir_with_parents(path, 0777) == 0 && is_folder(path))
        return true;
    if (errno == ENOTDIR || errno == EEXIST)
        return bad_input(error, "%s: a file is in the way, and a folder is needed", path);
    return broken(error, "%s: cannot make this folder: %s", path, strerror(errno));
}

bool make_folder_for(const char *file, GError **error) {
    g_autofree char *folder = g_path_get_dirname(file);
    return make_folders(folder, error);
}

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_one, 16, FTW_DEPTH | FTW_PHYS);
}

static bool list(const char *folder, const char *start, GPtrArray *paths) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, versionsort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (name[0] != '.' && g_str_has_prefix(name, start))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}

GPtrArray *list_starting_with(const char *folder, const char *start) {
    g_autofree char *within = g_strndup(start, (size_t)(base_name(start) - start));
    g_autofree char *inner = g_build_filename(folder, within, NULL);
    GPtrArray *paths = strings_new();
    list(inner, base_name(start), paths);
    return paths;
}

// False if the folder has been walked, under any name.
static bool mark_as_walked(GHashTable *walked, const char *folder) {
    char *real = realpath(folder, NULL);
    return !real || g_hash_table_add(walked, real);
}

static bool walk(const char *folder, const char *suffix, GPtrArray *paths, GHashTable *walked,
                 GError **error) {
    g_autoptr(GPtrArray) entries = strings_new();
    if (!mark_as_walked(walked, folder))
        return true;
    if (!list(folder, "", entries))
        return bad_input(error, "%s: cannot read this folder: %s", folder, strerror(errno));
    for (guint i = 0; i < entries->len; i++) {
        const char *path = entries->pdata[i];
        if (!is_folder(path) && g_str_has_suffix(path, suffix))
            g_ptr_array_add(paths, g_strdup(path));
        else if (is_folder(path) && !walk(path, suffix, paths, walked, error))
            return false;
    }
    return true;
}

bool find_files(const char *folder, const char *suffix, GPtrArray *paths, GError **error) {
    g_autoptr(GHashTable) walked = string_set_new();
    // Nor is a link followed back up, out of the folder.
    g_autofree char *above = realpath(folder, NULL);
    for (char *slash; above && (slash = strrchr(above, '/')) && slash[1];) {
        *slash = '\0';
        mark_as_walked(walked, *above ? above : "/");
    }
    return walk(folder, suffix, paths, walked, error);
}
