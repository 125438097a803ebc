#include "suite/judge/program.h"

#include <string.h>

bool java_wanted_name(const char *message, struct path *name) {
    static const char demand[] = "should be declared in a file named ";
    const char *start = strstr(message, demand);
    if (!start)
        return false;
    start += strlen(demand);
    *name = path_of("%.*s", (int)strcspn(start, " /\r\n"), start);
    return ends_with(name->text, ".java");
}

// A class file keeps each name as two bytes of length and then its characters.
static bool has_main(const char *path) {
    static const char name[] = "\0\4main";
    size_t size = 0;
    char *bytes = read_file(path, SIZE_MAX, &size);
    bool found = bytes && memmem(bytes, size, name, sizeof name - 1);
    free(bytes);
    return found;
}

bool java_main_class(const char *classes, struct path *name) {
    struct strings paths = {0};
    find_files(classes, ".class", &paths, &(struct trouble){0});
    const char *chosen = NULL;
    for (size_t i = 0; i < paths.count; i++)
        if ((!chosen || ends_with(paths.items[i], "/Main.class")) && has_main(paths.items[i]))
            chosen = paths.items[i];
    if (chosen) {
        *name = with_suffix(chosen + strlen(classes) + 1, "");
        for (char *slash; (slash = strchr(name->text, '/'));)
            *slash = '.';
    }
    strings_free(&paths);
    return chosen;
}
