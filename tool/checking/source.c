#include "tool/checking/source.h"

#include "tool/base/compiler.h"
#include "tool/base/files.h"
#include "tool/base/home.h"

#include <errno.h>
#include <unistd.h>

static bool is_c(const char *path) {
    return g_str_has_suffix(path, ".c");
}

bool is_source_name(const char *path) {
    return g_regex_match_simple("\\.(c|cc|cpp|cxx|c\\+\\+|C)$", path, G_REGEX_RAW, 0);
}

// Such a file compiles only with a prelude, so its text must tell.
static const struct puzzle *puzzle_of_function(const char *path) {
    g_autofree char *text = read_file(path, NULL, NULL);
    for (const struct puzzle *const *puzzle = puzzles; text && *puzzle; puzzle++) {
        const char *function = (*puzzle)->problems->function;
        if (function && strstr(text, function) && !strstr(text, "twinsolve_solver.h"))
            return *puzzle;
    }
    return NULL;
}

struct source *source_new(const char *path, const char *name) {
    struct source *source = g_new0(struct source, 1);
    source->path = g_strdup(path);
    source->name = g_strdup(name);
    source->function_of = puzzle_of_function(path);
    return source;
}

void source_free(struct source *source) {
    if (!source)
        return;
    for (int variant = PLAIN; variant < VARIANTS; variant++) {
        g_free(source->modules[variant]);
        g_clear_error(&source->failures[variant]);
    }
    g_free(source->path);
    g_free(source->name);
    g_free(source->hash);
    g_free(source);
}

static const char *compiler_for(const char *path, enum variant variant) {
    if (variant == AFL)
        return is_c(path) ? "afl-clang-fast" : "afl-clang-fast++";
    if (variant != PLAIN)
        return is_c(path) ? TWINSOLVE_CLANG : TWINSOLVE_CLANG " --driver-mode=g++";
    const char *chosen = getenv(is_c(path) ? "CC" : "CXX");
    if (chosen && *chosen)
        return chosen;
    return is_c(path) ? "cc" : "c++";
}

static void add_variant_flags(GPtrArray *arguments, enum variant variant,
                              enum sanitizer sanitizer) {
    static const char *const own[VARIANTS] = {
        // An undefined function is then the linker's error, and no surprise when the module is
        // loaded.
        [PLAIN] = "-O2 -Wl,-z,defs",
        [LIBFUZZER] = "-O1 -fsanitize-coverage=inline-8bit-counters,pc-table",
        [AFL] = "-O1",
        [COVERAGE] = "-O1 -fprofile-instr-generate -fcoverage-mapping",
    };
    add_words(arguments, own[variant], NULL);
    if (variant != LIBFUZZER && variant != AFL)
        return;
    add_words(arguments,
              sanitizer == MEMORY_SANITIZER
                  ? "-fsanitize=memory -fsanitize-memory-track-origins"
                  : "-fsanitize=address,undefined -fno-sanitize=vptr,function",
              NULL);
    add_words(arguments, "-fno-sanitize-recover=all -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS",
              NULL);
}

static char *module_path(const struct source *source, enum variant variant,
                         const struct build_settings *settings) {
    return g_strdup_printf("%s/%s/%s.so", settings->folder, variant_name(variant), source->name);
}

// A problem's function is compiled between its prelude and its adapter, under its own file name.
static void add_inputs(GPtrArray *arguments, const struct source *source) {
    g_autofree char *path =
        g_strconcat(strchr("-@", *source->path) ? "./" : "", source->path, NULL);
    if (!source->function_of) {
        strings_add(arguments, "%s", path);
        return;
    }
    g_autofree char *callers = home_data("callers");
    g_autofree char *prelude =
        g_build_filename(callers, source->function_of->name, "prelude.h", NULL);
    g_autofree char *adapter =
        g_build_filename(callers, source->function_of->name, "adapter.c", NULL);
    strings_add_all(arguments,
                    (const char *[]){"-include", prelude, "-include", path, "-x",
                                     is_c(path) ? "c" : "c++", adapter, "-x", "none", NULL});
    if (!is_c(path))
        strings_add(arguments, "-std=gnu++20");
}

static bool start_build(const struct source *source, enum variant variant,
                        const struct build_settings *settings, struct compilation *compilation,
                        GError **error) {
    // All other names stay inside the module, so they can clash with no library's and no other
    // solver's.
    static const char exports[] = "{ global: ts_*; main; local: *; };\n";
    g_autofree char *module = module_path(source, variant, settings);
    g_autofree char *headers = home_data("source/api");
    AUTO_COMMAND command = command_new();
    GPtrArray *arguments = command.arguments;
    if (!make_folder_for(module, error) ||
        !write_beside(module, ".exports", exports, WRITE_DISPOSABLE, error) ||
        !add_words(arguments, compiler_for(source->path, variant), error))
        return false;

    add_variant_flags(arguments, variant, settings->sanitizer);
    add_words(arguments, "-g -fPIC -fno-semantic-interposition -shared -MMD -MT module -MF", NULL);
    strings_add(arguments, "%s.d", module);
    strings_add(arguments, "-Xlinker");
    strings_add(arguments, "--version-script=%s.exports", module);
    strings_add_all(arguments, (const char *[]){"-isystem", headers, "-o", module, NULL});
    add_inputs(arguments, source);
    if (!add_words(arguments, settings->cflags, error))
        return false;
    strings_add(arguments, "-lm");

    set_sanitizer_environment(&command, false);
    strings_add_all(command.environment,
                    (const char *[]){"AFL_QUIET=1", "AFL_DONT_OPTIMIZE=1", NULL});
    return compilation_start(compilation, &command, error);
}

static void hash_file(GChecksum *checksum, const char *path) {
    size_t size = 0;
    g_autofree char *text = read_file(path, &size, NULL);
    if (text)
        g_checksum_update(checksum, (const guchar *)text, (gssize)size + 1);
}

// The compiler has listed the files that it read, less the system's, as a rule for make.
static char *hash_of_inputs(const struct source *source, const char *cflags) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)(cflags ? cflags : ""), -1);
    hash_file(checksum, source->path);
    g_autofree char *list = g_strconcat(source->modules[PLAIN], ".d", NULL);
    g_autofree char *rule = read_file(list, NULL, NULL);
    g_auto(GStrv) words =
        g_regex_split_simple("(?<!\\\\) |\\\\?\n", rule ? rule : "", G_REGEX_RAW, 0);
    for (char **word = words; *word; word++) {
        g_autofree char *path = g_strcompress(*word);
        hash_file(checksum, path);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

void source_build(struct source *source, unsigned variants, const struct build_settings *settings) {
    struct compilation compilations[VARIANTS] = {0};
    for (enum variant variant = PLAIN; variant < VARIANTS; variant++)
        if (variants >> variant & 1 && !source->modules[variant] && !source->failures[variant] &&
            check_source_file(source->path, &source->failures[variant]))
            start_build(source, variant, settings, &compilations[variant],
                        &source->failures[variant]);

    for (enum variant variant = PLAIN; variant < VARIANTS; variant++) {
        if (!compilations[variant].process.supervisor)
            continue;
        g_free(
            compilation_finish(&compilations[variant], source->path, &source->failures[variant]));
        if (!source->failures[variant])
            source->modules[variant] = module_path(source, variant, settings);
    }
    if (source->modules[PLAIN] && !source->hash)
        source->hash = hash_of_inputs(source, settings->cflags);
}

static bool refuse_source(const struct source *source, const struct puzzle *named, bool has_main,
                          GError **error) {
    g_autoptr(GPtrArray) signatures = strings_new();
    for (const struct puzzle *const *puzzle = puzzles; *puzzle; puzzle++) {
        const struct outside_interface *outside = (*puzzle)->outside;
        if (!outside || (named && named != *puzzle))
            continue;
        g_autofree char *both = g_strdup_printf(
            "    int %s(const %s *board);\n    int %s(const %s *board, int limit, char *play);",
            outside->fewest, outside->board_type, outside->play, outside->board_type);
        if (!strings_have(signatures, both))
            g_ptr_array_add(signatures, g_steal_pointer(&both));
    }
    g_autofree char *list = strings_join(signatures, "\n");
    if (has_main)
        return bad_input(
            error,
            "%s is a whole program, with main(). To test it as it is, use: twinsolve judge PROBLEM "
            "%s\nFor --solver, #include <twinsolve_solver.h> and define one of:\n%s",
            source->path, source->path, list);
    return bad_input(error,
                     "%s defines no solver%s%s. It must #include <twinsolve_solver.h> and define, "
                     "with exactly these types and not as static, one of:\n%s",
                     source->path, named ? " for " : "", named ? named->name : "", list);
}

bool must_be_named(const struct puzzle *puzzle) {
    for (const struct puzzle *const *earlier = puzzles; *earlier != puzzle; earlier++)
        if (puzzle->outside && (*earlier)->outside &&
            strcmp((*earlier)->outside->fewest, puzzle->outside->fewest) == 0)
            return true;
    return false;
}

// The names are read by nm, since loading the module would run its code in this process.
bool source_find_puzzles(const struct source *source, const struct puzzle *named,
                         bool serves[PUZZLE_COUNT], GError **error) {
    AUTO_COMMAND command = command_new();
    strings_add_all(command.arguments,
                    (const char *[]){"nm", "--dynamic", "--defined-only", "--portability",
                                     source->modules[PLAIN], NULL});
    g_autofree char *output = output_of(&command, error);
    if (!output)
        return false;
    g_auto(GStrv) words = g_strsplit_set(output, " \n", -1);
    const char *const *symbols = (const char *const *)words;

    if (named && !named->outside)
        return bad_input(error, "%s takes no solver from outside", named->name);
    if (named && source->function_of && named != source->function_of)
        return bad_input(error, "%s is a solution of %s, not of %s", source->path,
                         source->function_of->name, named->name);
    named = named ? named : source->function_of;
    bool serves_any = false;
    for (int p = 0; p < PUZZLE_COUNT; p++) {
        const struct outside_interface *outside = puzzles[p]->outside;
        serves[p] =
            outside && (named ? named == puzzles[p] : !must_be_named(puzzles[p])) &&
            (g_strv_contains(symbols, outside->fewest) || g_strv_contains(symbols, outside->play));
        serves_any |= serves[p];
    }
    return serves_any || refuse_source(source, named, g_strv_contains(symbols, "main"), error);
}
