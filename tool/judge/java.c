#include "tool/judge/program.h"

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
    static const char type[] = "([Ljava/lang/String;)V";
    size_t size = 0;
    char *bytes = read_file(path, SIZE_MAX, &size);
    bool found = bytes && memmem(bytes, size, name, sizeof name - 1) &&
                 memmem(bytes, size, type, sizeof type - 1);
    free(bytes);
    return found;
}

// A class inside a main method names that method too, and has a $ in its own name.
static int rank(const char *path) {
    return ends_with(path, "/Main.class") ? 2 : !strchr(base_name(path), '$');
}

bool java_main_class(const char *classes, struct path *name) {
    struct strings paths = {0};
    find_files(classes, ".class", &paths, &(struct trouble){0});
    const char *chosen = NULL;
    for (size_t i = 0; i < paths.count; i++)
        if ((!chosen || rank(paths.items[i]) > rank(chosen)) && has_main(paths.items[i]))
            chosen = paths.items[i];
    if (chosen) {
        *name = with_suffix(chosen + strlen(classes) + 1, "");
        for (char *slash; (slash = strchr(name->text, '/'));)
            *slash = '.';
    }
    strings_free(&paths);
    return chosen;
}
