// Paths and folders, where GLib has no call for the job.
#pragma once

#include "tool/base/error.h"

#define path_of(...) interned(g_build_filename(__VA_ARGS__, NULL))
#define folder_of(path) interned(g_path_get_dirname(path))
#define absolute_path(path) interned(g_canonicalize_filename(path, NULL))
#define real_path(path) interned(realpath(path, NULL)) // with no link in it; NULL if there is none

const char *base_name(const char *path);                       // points into the path
const char *with_suffix(const char *path, const char *suffix); // in place of the one that it has

bool path_exists(const char *path); // even as a link that leads nowhere
bool has_entry(const char *folder, const char *name);
bool is_folder(const char *path);
bool is_within(const char *path, const char *folder); // or is it; both are absolute and plain
const char *path_from(const char *path, const char *folder); // where it lies under that
bool folder_is_empty(const char *folder);

void make_folders(const char *path);
void make_folder_for(const char *file);
const char *make_unique_folder(const char *start); // of its path
void remove_tree(const char *path);                // follows no link
last_step remove_unfinished;                       // the same, for ON_FAILURE()

// The paths that start with FOLDER/START, in order of name and without hidden files. START may
// name folders too.
GPtrArray *list_starting_with(const char *folder, const char *start);
// Every file under the folder that has this suffix, in order of name. A folder that links lead
// to twice is read once.
GPtrArray *find_files(const char *folder, const char *suffix);
const struct error *try_find_files(const char *folder, const char *suffix,
                                   GPtrArray *paths); // adds them

// A new folder that is removed with all in it when this process ends, however it does.
const char *make_temporary_folder(void);
const struct error *prepare_temporary_folders(void); // for a caller that can do without one
// Removes them now, or else leaves them all for good.
void end_temporary_folders(bool keep);
void keep_temporary_folders_through_exec(void);

// What is built or installed with the program, found from where the program is.
const char *home_target(const char *name); // a fuzz target, a driver or a module
const char *home_data(const char *name);   // such as "corpus" or "packages"
