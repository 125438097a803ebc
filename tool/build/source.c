// What a --solver that is no name stands for: files, and flags for their compiler.
#include "tool/base/compiler.h"
#include "tool/base/files.h"
#include "tool/base/text.h"
#include "tool/build/variants.h"

#include <glob.h>

bool is_cxx_name(const char *path) {
    return matches("\\.(cc|cpp|cxx|c\\+\\+|C)$", path);
}

bool is_source_name(const char *path) {
    return g_str_has_suffix(path, ".c") || is_cxx_name(path);
}

bool is_shared_object_name(const char *path) {
    return matches("\\.so(\\.\\d+)*$", path);
}

static bool is_prebuilt_name(const char *path) {
    return matches("\\.[oa]$", path) || is_shared_object_name(path);
}

static bool is_input_name(const char *path) {
    return is_source_name(path) || is_prebuilt_name(path) || matches("\\.[sS]$", path);
}

bool is_solver_name(const char *given) {
    return !is_input_name(given) && !strpbrk(given, " \t\n=*'\"");
}

char *source_file(const struct source *source, const char *path) {
    return source->folder ? g_canonicalize_filename(path, source->folder) : g_strdup(path);
}

// Such a file compiles only with a prelude, so its text must tell.
static const struct puzzle *puzzle_of_function(const char *path) {
    g_autofree char *text = read_file(path, NULL, NULL);
    for (const struct puzzle *const *puzzle = puzzles; text && *puzzle; puzzle++) {
        const char *function = (*puzzle)->problems->function;
        if (function && strstr(text, function) && !strstr(text, "twinsolve_"))
            return *puzzle;
    }
    return NULL;
}

// g++ heads its dump of each function with the whole name.
char *flags_to_name_function(const struct puzzle *puzzle, const char *path) {
    g_autofree char *callers = home_data("callers");
    AUTO_COMMAND command = command_new();
    add_words(command.arguments,
              "g++ -std=gnu++2b -w -fsyntax-only -fdump-tree-original=stdout -include", NULL);
    strings_add(command.arguments, "%s/%s/prelude.h", callers, puzzle->name);
    g_ptr_array_add(command.arguments, g_canonicalize_filename(path, NULL));
    g_autofree char *dump = output_of(&command, NULL);
    g_autofree char *pattern =
        g_strdup_printf("(?m)^;; Function [^(]* (?:\\{anonymous\\}::)?((?:\\w+::)*%s)\\((const "
                        ")?std::vector<std::vector<int> >&?\\)",
                        puzzle->problems->function);
    g_autofree char *name = dump ? first_match(pattern, dump) : NULL;
    return name ? g_strconcat("-fno-access-control -DTWINSOLVE_FUNCTION=", name, NULL) : NULL;
}

// A change may have added a file, which its base then builds without.
static bool add_file(struct source *source, const char *word, GError **error) {
    g_autofree char *path = source_file(source, word);
    if (source->folder && !path_exists(path) && is_source_name(word))
        return true;
    if (!check_source_file(path, error))
        return false;
    strings_add(source->words, "%s%s", strchr("-@", *word) ? "./" : "", word);
    strings_add(is_prebuilt_name(word) ? source->prebuilt : source->files, "%s", word);
    source->path = source->path ? source->path : g_strdup(word);
    return true;
}

// As in a shell, a pattern stands for the files that match it.
static bool add_word(struct source *source, const char *word, GError **error) {
    if (*word == '-' || !is_input_name(word)) {
        strings_add(source->words, "%s", word);
        return true;
    }
    g_autofree char *pattern = source_file(source, word);
    glob_t found;
    if (path_exists(pattern) || glob(pattern, 0, NULL, &found) != 0)
        return add_file(source, word, error);
    bool ok = true;
    for (size_t i = 0; ok && i < found.gl_pathc; i++)
        ok = add_file(source, found.gl_pathv[i], error);
    globfree(&found);
    return ok;
}

struct source *source_new(const char *given, const char *folder, GError **error) {
    struct source *source = g_new(struct source, 1);
    *source =
        (struct source){.given = g_strdup(given),
                        .folder = g_strdup(folder),
                        .spelling = strings_new(),
                        .words = strings_new(),
                        .files = strings_new(),
                        .prebuilt = strings_new(),
                        .inputs = strings_new(),
                        .built_elsewhere = strings_new(),
                        .texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    const char *rest = given;
    if (!path_exists(given) && matches("^[^-=/\\s'\"][^=/\\s'\"]*=", given)) {
        rest = strchr(given, '=') + 1;
        source->name = g_strndup(given, (size_t)(rest - 1 - given));
    }
    bool is_one_file = is_input_name(rest) && path_exists(rest);
    if (is_one_file)
        strings_add(source->spelling, "%s%s", *rest == '-' ? "./" : "", rest);
    bool ok =
        is_one_file ? add_file(source, rest, error) : add_words(source->spelling, rest, error);
    for (guint i = 0; ok && !is_one_file && i < source->spelling->len; i++)
        ok = add_word(source, source->spelling->pdata[i], error);
    if (!ok || !source->path) {
        bad_input(error,
                  "--solver '%s' names no C or C++ file, and no .o, .a or .so%s. For a whole "
                  "program, use judge.",
                  given, folder ? " that is there" : "");
        source_free(source);
        return NULL;
    }

    if (!source->name)
        source->name = g_strdelimit(with_suffix(base_name(source->path), ""), "\n", ' ');
    if (!*source->name) {
        g_free(source->name);
        source->name = g_strdup("solver");
    }
    g_autofree char *first = source_file(source, source->path);
    source->function_of = source->files->len == 1 ? puzzle_of_function(first) : NULL;
    return source;
}

void source_free(struct source *source) {
    for (int variant = PLAIN; variant < VARIANTS; variant++) {
        g_free(source->modules[variant]);
        g_clear_error(&source->failures[variant]);
    }
    char *texts[] = {source->given,       source->name, source->path,   source->folder,
                     source->cflags,      source->hash, source->sha256, source->libraries_state,
                     source->derived_file};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    GPtrArray *lists[] = {source->spelling, source->words,  source->files,
                          source->prebuilt, source->inputs, source->built_elsewhere};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_hash_table_unref(source->texts);
    g_free(source);
}

static bool refuse_source(const struct source *source, const struct puzzle *named, bool has_main,
                          GError **error) {
    g_autoptr(GPtrArray) signatures = strings_new();
    const char *header = NULL;
    for (const struct puzzle *const *puzzle = puzzles; *puzzle; puzzle++) {
        const struct outside_interface *outside = (*puzzle)->outside;
        if (named ? named != *puzzle : must_be_named(*puzzle))
            continue;
        header = outside->header;
        strings_add(signatures, "    int %s(const %s *board);", outside->functions[COUNT],
                    outside->board_type);
        if (outside->functions[PLAY])
            strings_add(signatures, "    int %s(const %s *board, int limit, char *play);",
                        outside->functions[PLAY], outside->board_type);
    }
    g_autofree char *list = strings_join(signatures, "\n");
    if (has_main)
        return bad_input(
            error,
            "%s is a whole program, with main(). To test it as it is, use: twinsolve judge PROBLEM "
            "%s\nFor --solver, #include <%s> and define one of:\n%s",
            source->path, source->path, header, list);
    return bad_input(error,
                     "%s defines no solver%s%s. It must #include <%s> and define, with exactly "
                     "these types and not as static%s, one of:\n%s",
                     source->path, named ? " for " : "", named ? named->name : "", header,
                     source->prebuilt->len ? " (in Rust, as no_mangle and extern \"C\")" : "",
                     list);
}

bool must_be_named(const struct puzzle *puzzle) {
    for (const struct puzzle *const *earlier = puzzles; *earlier != puzzle; earlier++)
        if ((*earlier)->outside == puzzle->outside)
            return true;
    return false;
}

// The names are read by nm, since loading the module would run its code in this process.
char **source_symbols(const struct source *source, GError **error) {
    AUTO_COMMAND command = command_new();
    strings_add_each(command.arguments, "nm", "--dynamic", "--defined-only", "--portability",
                     source->modules[PLAIN]);
    for (guint i = 0; i < source->built_elsewhere->len; i++)
        if (is_shared_object_name(source->built_elsewhere->pdata[i]))
            strings_add_each(command.arguments, source->built_elsewhere->pdata[i]);
    g_autofree char *output = output_of(&command, error);
    return output ? g_strsplit_set(output, " @\n", -1) : NULL;
}

// In C++, a function whose types are not the header's is another function, and would never be
// called.
static bool has_no_misspelt_function(const struct source *source, const char *const *exported,
                                     GError **error) {
    AUTO_COMMAND command = command_new();
    strings_add_each(command.arguments, "nm", "--demangle", "--defined-only",
                     source->modules[PLAIN]);
    g_autofree char *all = output_of(&command, error);
    for (int p = 0; all && puzzles[p]; p++)
        for (int way = 0; way < CALL_KINDS && puzzles[p]->outside->functions[way]; way++) {
            const char *name = puzzles[p]->outside->functions[way];
            g_autofree char *pattern = g_strdup_printf("(?m) [tT] (%s\\(.*\\))$", name);
            g_autofree char *found =
                g_strv_contains(exported, name) ? NULL : first_match(pattern, all);
            if (found)
                return bad_input(error,
                                 "%s defines %s. It must #include <%s>, and have exactly the types "
                                 "that are declared there.",
                                 source->path, found, puzzles[p]->outside->header);
        }
    return all;
}

bool source_find_puzzles(const struct source *source, const struct puzzle *named,
                         bool serves[PUZZLE_COUNT], GError **error) {
    g_auto(GStrv) words = source_symbols(source, error);
    const char *const *symbols = (const char *const *)words;
    if (!symbols)
        return false;
    if (named && source->function_of && named != source->function_of)
        return bad_input(error, "%s is a solution of %s, not of %s", source->path,
                         source->function_of->name, named->name);
    named = named ? named : source->function_of;
    bool serves_any = false;
    for (int p = 0; puzzles[p]; p++) {
        const char *const *functions = puzzles[p]->outside->functions;
        serves[p] = (named ? named == puzzles[p] : !must_be_named(puzzles[p])) &&
                    (g_strv_contains(symbols, functions[COUNT]) ||
                     (functions[PLAY] && g_strv_contains(symbols, functions[PLAY])));
        serves_any |= serves[p];
    }
    if (!serves_any && !named && g_strv_contains(symbols, "ts_puzzle_fewest"))
        return bad_input(error,
                         "%s solves a puzzle of your own, so name that puzzle's file too, as in "
                         "'fuzz maze.c' or 'replay --problem maze.c'",
                         source->path);
    return serves_any ? has_no_misspelt_function(source, symbols, error)
                      : refuse_source(source, named, g_strv_contains(symbols, "main"), error);
}
