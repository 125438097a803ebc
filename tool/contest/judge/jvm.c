// What is particular to Java and Kotlin.
#include "tool/contest/judge/program.h"

#include "tool/base/compiler.h"
#include "tool/base/files.h"
#include "tool/base/text.h"

char *java_wanted_name(const char *message) {
    return first_match("should be declared in a file named ([^ /\r\n]+\\.java)", message);
}

// A class file keeps each name as two bytes of length and then its characters.
static bool has_main(const char *path) {
    static const char name[] = "\0\4main";
    static const char type[] = "([Ljava/lang/String;)V";
    size_t size = 0;
    g_autofree char *bytes = read_file(path, &size, NULL);
    return bytes && memmem(bytes, size, name, sizeof name - 1) &&
           memmem(bytes, size, type, sizeof type - 1);
}

// A class inside a main method names that method too, and has a $ in its own name.
static int rank(const char *path) {
    return g_str_has_suffix(path, "/Main.class") ? 2 : !strchr(base_name(path), '$');
}

char *java_main_class(const char *classes) {
    g_autoptr(GPtrArray) paths = strings_new();
    find_files(classes, ".class", paths, NULL);
    const char *chosen = NULL;
    for (guint i = 0; i < paths->len; i++)
        if ((!chosen || rank(paths->pdata[i]) > rank(chosen)) && has_main(paths->pdata[i]))
            chosen = paths->pdata[i];
    return chosen ? g_strdelimit(with_suffix(chosen + strlen(classes) + 1, ""), "/", '.') : NULL;
}

void blame_missing_library(GError **error) {
    g_autofree char *method = first_match(
        "symbol: +method ((get|add|remove)(First|Last)|reversed|clamp)\\(", (*error)->message);
    if (method)
        g_prefix_error(error,
                       "%s() of a List, a Set or Math needs Java 21, as the site has. Put a JDK of "
                       "21 or later on PATH.\n",
                       method);
    if (strstr((*error)->message, "UT_hash_handle"))
        g_prefix_error(error, "The site's uthash is not supplied. Install uthash-dev, and add "
                              "--cflags '-include uthash.h'.\n");
}

void blame_old_kotlin(GError **error) {
    AUTO_COMMAND command = command_new();
    strings_add_each(command.arguments, "kotlinc", "-version");
    struct compilation compilation;
    g_autofree char *message = compilation_start(&compilation, &command, NULL)
                                   ? compilation_finish(&compilation, "", NULL)
                                   : NULL;
    g_autofree char *version = message ? first_match("kotlinc-jvm (1\\.[0-5])\\b", message) : NULL;
    if (version)
        g_prefix_error(error,
                       "This Kotlin compiler, %s, may be too old: readln() and much else need 1.6 "
                       "or later. Put a newer kotlinc on PATH.\n",
                       version);
}
