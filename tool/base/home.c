// Where the parts of twinsolve lie, in a build and in an install.
#include "tool/base/folders.h"

#ifndef BIN_TO_LIBEXEC
#define BIN_TO_LIBEXEC "../libexec"
#define BIN_TO_DATA "../share"
#endif

static char *beside_program(const char *in_build, const char *installed, const char *name) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *bin = g_path_get_dirname(program ? program : "");
    g_autofree char *built = g_build_filename(bin, in_build, "twinsolve", NULL);
    g_autofree char *path =
        g_build_filename(bin, is_folder(built) ? in_build : installed, "twinsolve", name, NULL);
    char *real = realpath(path, NULL);
    return real ? real : g_canonicalize_filename(path, NULL);
}

char *home_target(const char *name) {
    return beside_program("libexec", BIN_TO_LIBEXEC, name);
}

char *home_data(const char *name) {
    return beside_program("share", BIN_TO_DATA, name);
}
