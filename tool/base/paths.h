// Paths and folders.
#pragma once

#include "tool/base/memory.h"

#include <limits.h>

// One byte more than the system takes, so a path that was cut short names no file.
struct path {
    char text[PATH_MAX + 1];
};

PRINTF_LIKE(1) struct path path_of(const char *format, ...);
struct path path_absolute(const char *path);
struct path with_suffix(const char *path, const char *suffix); // in place of the one it has
const char *base_name(const char *path);
struct path folder_of(const char *file); // ends in a dot, so a bare name has one too
bool ends_with(const char *text, const char *end);
bool starts_with(const char *text, const char *start);

bool path_exists(const char *path);
bool is_folder(const char *path);
bool make_folders(const char *path, struct trouble *trouble);
bool make_folder_for(const char *file, struct trouble *trouble);
bool make_temporary_folder(struct path *folder, struct trouble *trouble);
void remove_tree(const char *path); // follows no link

// The names in a folder, sorted, without those that start with a dot. False if it cannot be read.
bool list_folder(const char *folder, struct strings *names);
bool folder_is_empty(const char *folder);

// Adds every file under the folder that has this suffix, in order of name.
bool find_files(const char *folder, const char *suffix, struct strings *paths,
                struct trouble *trouble);

// Where PATH has this program. False if nowhere.
bool find_program(const char *name, struct path *found);
