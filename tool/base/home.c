// Where the parts of twinsolve lie, in a build and in an install.
#include "tool/base/base.h"

#ifndef BIN_TO_LIBEXEC
#define BIN_TO_LIBEXEC "../libexec"
#define BIN_TO_DATA "../share"
#endif

static const char *beside_program(const char *in_build, const char *installed, const char *name) {
    const char *program = real_path("/proc/self/exe");
    const char *bin = folder_of(program ? program : "");
    bool is_built = is_folder(path_of(bin, in_build, "twinsolve"));
    const char *path = path_of(bin, is_built ? in_build : installed, "twinsolve", name);
    return real_path(path) ? real_path(path) : absolute_path(path);
}

const char *home_target(const char *name) {
    return beside_program("libexec", BIN_TO_LIBEXEC, name);
}

const char *home_data(const char *name) {
    return beside_program("share", BIN_TO_DATA, name);
}
