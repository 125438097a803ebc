#include "tool/base/paths.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct path path_of(const char *format, ...) {
    struct path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

struct path path_absolute(const char *path) {
    char here[PATH_MAX];
    return *path == '/' || !getcwd(here, sizeof here) ? path_of("%s", path)
                                                      : path_of("%s/%s", here, path);
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

struct path with_suffix(const char *path, const char *suffix) {
    const char *dot = strrchr(base_name(path), '.');
    return path_of("%.*s%s", dot ? (int)(dot - path) : PATH_MAX, path, suffix);
}

bool ends_with(const char *text, const char *end) {
    size_t length = strlen(text);
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool path_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool make_folders(const char *path, struct trouble *trouble) {
    size_t length = strlen(path);
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        struct path part = path_of("%.*s", (int)end, path);
        int error = mkdir(part.text, 0777) == 0 ? 0 : errno;
        if (error == 0 || is_folder(part.text))
            continue;
        if (error == EEXIST)
            return bad_input(trouble, "%s: this is a file, and a folder is needed", part.text);
        return broken(trouble, "%s: cannot make this folder: %s", part.text, strerror(error));
    }
    return length > 0 || bad_input(trouble, "a folder's name cannot be empty");
}

struct path folder_of(const char *file) {
    return path_of("%.*s.", (int)(base_name(file) - file), file);
}

bool make_folder_for(const char *file, struct trouble *trouble) {
    return make_folders(folder_of(file).text, trouble);
}

bool make_temporary_folder(struct path *folder, struct trouble *trouble) {
    const char *base = getenv("TMPDIR");
    *folder = path_absolute(path_of("%s/twinsolve-XXXXXX", base && *base ? base : "/tmp").text);
    if (mkdtemp(folder->text))
        return true;
    broken(trouble, "%s: cannot make this folder: %s", folder->text, strerror(errno));
    folder->text[0] = '\0';
    return false;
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

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int is_not_self_or_parent(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static bool list(const char *folder, int (*wanted)(const struct dirent *), struct strings *names) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, wanted, versionsort);
    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        strings_add(names, "%s", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool list_folder(const char *folder, struct strings *names) {
    return list(folder, is_visible, names);
}

bool folder_is_empty(const char *folder) {
    struct strings names = {0};
    bool is_empty = list(folder, is_not_self_or_parent, &names) && names.count == 0;
    strings_free(&names);
    return is_empty;
}

static bool is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

// A link to a folder is followed only if it does not lead back up, so a loop of links ends.
static bool leads_back(const char *link, const char *folder) {
    char target[PATH_MAX];
    char here[PATH_MAX];
    return is_link(link) && realpath(link, target) && realpath(folder, here) &&
           starts_with(path_of("%s/", here).text, path_of("%s/", target).text);
}

bool find_files(const char *folder, const char *suffix, struct strings *paths,
                struct trouble *trouble) {
    struct strings names = {0};
    bool found = list_folder(folder, &names) ||
                 bad_input(trouble, "%s: cannot read this folder: %s", folder, strerror(errno));
    for (size_t i = 0; found && i < names.count; i++) {
        struct path path =
            path_of("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", names.items[i]);
        if (is_folder(path.text))
            found = leads_back(path.text, folder) || find_files(path.text, suffix, paths, trouble);
        else if (ends_with(path.text, suffix))
            strings_add(paths, "%s", path.text);
    }
    strings_free(&names);
    return found;
}

bool find_program(const char *name, struct path *found) {
    for (const char *folders = getenv("PATH"); folders && *folders;) {
        int length = (int)strcspn(folders, ":");
        *found = path_of("%.*s/%s", length, folders, name);
        if (length > 0 && access(found->text, X_OK) == 0 && !is_folder(found->text))
            return true;
        folders += length + (folders[length] == ':');
    }
    return false;
}
