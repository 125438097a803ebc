#include "tool/base/home.h"

#include <unistd.h>

#ifndef BIN_TO_LIBEXEC
#define BIN_TO_LIBEXEC "../libexec"
#define BIN_TO_DATA "../share"
#endif

struct path home_program(void) {
    struct path program = {""};
    if (readlink("/proc/self/exe", program.text, PATH_MAX) < 0)
        return path_of("twinsolve");
    return program;
}

static struct path beside_program(const char *in_build, const char *installed, const char *name) {
    struct path program = home_program();
    int length = (int)(base_name(program.text) - program.text);
    struct path folder = path_of("%.*s%s/twinsolve", length, program.text, in_build);
    if (!is_folder(folder.text))
        folder = path_of("%.*s%s/twinsolve", length, program.text, installed);
    struct path path = path_of("%s/%s", folder.text, name);
    struct path real;
    return realpath(path.text, real.text) ? real : path;
}

struct path home_target(const char *name) {
    return beside_program("libexec", BIN_TO_LIBEXEC, name);
}

struct path home_data(const char *name) {
    return beside_program("share", BIN_TO_DATA, name);
}
