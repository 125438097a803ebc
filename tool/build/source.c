// What a --solver that is no name stands for: files, and flags for their compiler.
#include "tool/base/compiler.h"
#include "tool/build/elf.h"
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

bool is_input_name(const char *path) {
    return is_source_name(path) || is_prebuilt_name(path) || matches("\\.[sS]$", path);
}

bool is_solver_name(const char *given) {
    return !is_input_name(given) && !strpbrk(given, " \t\n=*'\"");
}

const char *source_file(const struct source *source, const char *path) {
    return source->folder ? interned(g_canonicalize_filename(path, source->folder)) : path;
}

const char *adapter_file(const struct puzzle *puzzle, const char *name) {
    return path_of(home_data(ADAPTERS_FOLDER), puzzle->name, name);
}

// Such a file compiles only with a prelude, so its text must tell.
const struct puzzle *puzzle_of_function(const struct source *source) {
    g_autofree char *text =
        source->files->len == 1 ? try_read_file(source_file(source, source->path), NULL) : NULL;
    FOR_EACH_PUZZLE (puzzle, puzzles) {
        const char *function = puzzle->problems->function;
        if (text && function && strstr(text, function) && !strstr(text, "twinsolve_"))
            return puzzle;
    }
    return NULL;
}

// g++ heads its dump of each function with the whole name.
const char *flags_to_name_function(const struct puzzle *puzzle, const char *path) {
    const char *dump =
        TRY_OUTPUT_OF("g++", "-std=gnu++23", "-w", "-fsyntax-only", "-fdump-tree-original=stdout",
                      "-include", adapter_file(puzzle, "prelude.h"), absolute_path(path));
    const char *pattern =
        formatted("(?m)^;; Function [^(]* (?:\\{anonymous\\}::)?((?:\\w+::)*%s)\\((const "
                  ")?std::vector<std::vector<int> >&?\\)",
                  puzzle->problems->function);
    const char *name = dump ? first_match(pattern, dump) : NULL;
    return name ? joined("-fno-access-control -DTWINSOLVE_FUNCTION=", name) : NULL;
}

// A change may have added a file, which its base then builds without.
static void add_file(struct source *source, const char *word) {
    const char *path = source_file(source, word);
    if (source->folder && !path_exists(path) && is_source_name(word))
        return;
    g_free(read_text(path, &(size_t){0}));
    strings_add(source->words, "%s%s", strchr("-@", *word) ? "./" : "", word);
    strings_add(is_prebuilt_name(word) ? source->prebuilt : source->files, "%s", word);
    source->path = source->path ? source->path : intern(word);
}

// As in a shell, a pattern stands for the files that match it.
static void add_word(struct source *source, const char *word) {
    if (*word == '-' || !is_input_name(word)) {
        strings_add_each(source->words, word);
        return;
    }
    const char *pattern = source_file(source, word);
    glob_t found;
    if (path_exists(pattern) || glob(pattern, 0, NULL, &found) != 0) {
        add_file(source, word);
        return;
    }
    for (size_t i = 0; i < found.gl_pathc; i++)
        add_file(source, found.gl_pathv[i]);
    globfree(&found);
}

struct source *source_new(const char *given, const char *folder) {
    struct source *source =
        lasting(NEW(struct source, .given = given, .folder = folder, .spelling = strings_new(),
                    .words = strings_new(), .files = strings_new(), .prebuilt = strings_new(),
                    .inputs = strings_new(), .built_elsewhere = strings_new(),
                    .texts = g_hash_table_new(NULL, NULL)));
    const char *rest = given;
    if (!path_exists(given) && matches("^[^-=/\\s'\"][^=/\\s'\"]*=", given)) {
        rest = strchr(given, '=') + 1;
        source->name = formatted("%.*s", (int)(rest - 1 - given), given);
    }
    bool is_one_file = is_input_name(rest) && path_exists(rest);
    if (is_one_file) {
        strings_add(source->spelling, "%s%s", *rest == '-' ? "./" : "", rest);
        add_file(source, rest);
    } else {
        add_words(source->spelling, rest);
        FOR_EACH (const char *, word, source->spelling)
            add_word(source, word);
    }
    if (!source->path)
        bad_input("--solver '%s' names no C or C++ file, and no .o, .a or .so%s. For a whole "
                  "program, use judge.",
                  given, folder ? " that is there" : "");

    if (!source->name)
        source->name =
            interned(g_strdelimit(g_strdup(with_suffix(base_name(source->path), "")), "\n", ' '));
    source->name = *source->name ? source->name : "solver";
    return source;
}

bool source_exports(const struct source *source, const char *name) {
    return name && strings_have(source->symbols, name);
}

[[noreturn]] static void refuse_source(const struct source *source, const struct puzzle *named,
                                       bool has_main) {
    g_autoptr(GPtrArray) signatures = strings_new();
    const char *header = NULL;
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(named)) {
        const struct external_interface *external = puzzle->external;
        if (named ? named != puzzle : must_be_named(puzzle))
            continue;
        header = external->header;
        strings_add(signatures, "    int %s(const %s *board);", external->functions[COUNT],
                    external->board_type);
        if (external->functions[PLAY])
            strings_add(signatures, "    int %s(const %s *board, int limit, char *play);",
                        external->functions[PLAY], external->board_type);
    }
    const char *list = strings_join(signatures, "\n");
    if (has_main)
        bad_input(
            "%s is a whole program, with main(). To test it as it is, use: twinsolve judge PROBLEM "
            "%s\nFor --solver, #include <%s> and define one of:\n%s",
            source->path, source->path, header, list);
    bad_input("%s defines no solver%s%s. It must #include <%s> and define, with exactly "
              "these types and not as static%s, one of:\n%s%s",
              source->path, named ? " for " : "", named ? named->name : "", header,
              source->prebuilt->len ? " (in Rust, as no_mangle and extern \"C\")" : "", list,
              named && named->file ? "\nWith a file of rules, a LeetCode function is not called "
                                     "as it is. Call it from that one."
                                   : "");
}

bool must_be_named(const struct puzzle *puzzle) {
    for (int earlier = 0; earlier < puzzle->place; earlier++)
        if (puzzles[earlier]->external == puzzle->external)
            return true;
    return false;
}

// In C++, a function whose types are not the header's is another function, and would never be
// called. Its symbol has the name's length and the name, and then the types.
static void check_spelling_of_functions(const struct source *source, const struct puzzle *puzzle) {
    g_autoptr(GPtrArray) all = strings_new();
    list_symbols(source->modules[PLAIN], false, all);
    for (int kind = 0; kind < CALL_KINDS && puzzle->external->functions[kind]; kind++) {
        const char *name = puzzle->external->functions[kind];
        const char *start = formatted("_Z%zu%s", strlen(name), name);
        FOR_EACH_WHILE (const char *, symbol, all, !source_exports(source, name))
            if (g_str_has_prefix(symbol, start))
                bad_input("%s defines %s. It must #include <%s>, and have exactly the "
                          "types that are declared there.",
                          source->path, chomped(TRY_OUTPUT_OF("c++filt", symbol)),
                          puzzle->external->header);
    }
}

bool source_serves(const struct source *source, const struct puzzle *named,
                   const struct puzzle *puzzle) {
    const char *const *functions = puzzle->external->functions;
    named = named ? named : source->function_of;
    return (named ? named == puzzle : !must_be_named(puzzle)) &&
           (source_exports(source, functions[COUNT]) || source_exports(source, functions[PLAY]));
}

void check_source_serves(const struct source *source, const struct puzzle *named) {
    if (named && source->function_of && named != source->function_of)
        bad_input("%s is a solution of %s, not of %s", source->path, source->function_of->name,
                  named->name);
    named = named ? named : source->function_of;
    bool serves_any = false;
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(named))
        serves_any |= source_serves(source, named, puzzle);
    if (!serves_any && !named && source_exports(source, "ts_puzzle_fewest"))
        bad_input("%s solves a puzzle of your own, so name that puzzle's file too, as in "
                  "'fuzz maze.c' or 'replay --problem maze.c'",
                  source->path);
    if (!serves_any)
        refuse_source(source, named, source_exports(source, "main"));
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(named))
        check_spelling_of_functions(source, puzzle);
}
