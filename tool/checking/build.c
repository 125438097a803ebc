// Builds a source as a module for each variant. Nothing is kept from one command to the next, so no
// build can be stale.
#include "tool/base/compiler.h"
#include "tool/base/files.h"
#include "tool/checking/variants.h"

#include <link.h>

// Beside the variants, one run of the compiler lists the files that it reads.
enum { LISTING = VARIANTS, RUNS };

static bool is_cxx(const struct source *source) {
    for (guint i = 0; i < source->files->len; i++)
        if (is_cxx_name(source->files->pdata[i]))
            return true;
    return false;
}

static bool add_compiler(GPtrArray *arguments, bool cxx, int variant, GError **error) {
    const char *chosen = getenv(cxx ? "CXX" : "CC");
    if (variant == PLAIN || variant == LISTING)
        return add_words(arguments, chosen && *chosen ? chosen : cxx ? "c++" : "cc", error);
    if (variant == AFL)
        return add_words(arguments, cxx ? "afl-clang-fast++" : "afl-clang-fast", error);
    strings_add(arguments, "%s", TWINSOLVE_CLANG);
    return add_words(arguments, cxx ? "--driver-mode=g++" : NULL, error);
}

static void add_variant_flags(GPtrArray *arguments, int variant, bool has_msan) {
    static const char *const own[RUNS] = {
        // An undefined function is then the linker's error, and no surprise when the module is
        // loaded.
        [PLAIN] = "-O2 -Wl,-z,defs",
        [LIBFUZZER] = "-O1 -fsanitize-coverage=inline-8bit-counters,pc-table",
        [AFL] = "-O1",
        [COVERAGE] = "-O1 -fprofile-instr-generate -fcoverage-mapping",
        [LISTING] = "-O2 -w -MM -MT module",
    };
    add_words(arguments, own[variant], NULL);
    if (variant == LIBFUZZER)
        add_words(arguments, STRICT_BOUNDS_FLAG, NULL);
    if (variant != LIBFUZZER && variant != AFL)
        return;
    add_words(arguments,
              has_msan ? "-fsanitize=memory -fsanitize-memory-track-origins"
                       : "-fsanitize=address,undefined -fno-sanitize=vptr,function",
              NULL);
    add_words(arguments, "-fno-sanitize-recover=all -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS",
              NULL);
}

// A problem's function is compiled between its prelude and its adapter, under its own file name.
static void add_function(GPtrArray *arguments, const struct source *source, const char *file) {
    g_autofree char *callers = home_data("callers");
    const char *puzzle = source->function_of->name;
    strings_add(arguments, "-include");
    strings_add(arguments, "%s/%s/prelude.h", callers, puzzle);
    strings_add_each(arguments, "-Dmain=solution_main", "-include", file);
    strings_add(arguments, "%s/%s/adapter.%s", callers, puzzle, is_cxx_name(file) ? "cpp" : "c");
}

static void add_inputs(GPtrArray *arguments, const struct source *source) {
    for (guint i = 0; i < source->words->len; i++) {
        const char *word = source->words->pdata[i];
        bool is_file = *word != '-';
        if (is_file && source->function_of && is_source_name(word)) {
            add_function(arguments, source, word);
        } else if (is_file && g_str_has_suffix(word, ".c") && is_cxx(source)) {
            strings_add_each(arguments, "-xc", word, "-xnone");
        } else if (is_file && is_shared_object_name(word)) {
            g_autofree char *path = g_canonicalize_filename(word, source->folder);
            strings_add_each(arguments, "-Wl,--no-as-needed", path, "-Xlinker");
            strings_add(arguments, "-rpath=%.*s", (int)(base_name(path) - path), path);
        } else {
            strings_add(arguments, "%s", word);
        }
    }
}

// All other names stay inside the module, so they can clash with no library's and no other
// solver's. An archive gives only the members that are asked for.
static bool add_linking(GPtrArray *arguments, const struct source *source, const char *module,
                        GError **error) {
    add_words(arguments, "-g -fPIC -fno-semantic-interposition -shared -Xlinker", NULL);
    strings_add(arguments, "--version-script=%s.exports", module);
    strings_add_each(arguments, "-o", module);
    for (int p = 0; puzzles[p] && source->prebuilt->len; p++)
        for (int way = 0; way < 3 && puzzles[p]->outside->functions[way]; way++)
            strings_add(arguments, "-Wl,-u,%s", puzzles[p]->outside->functions[way]);
    return make_folder_for(module, error) &&
           write_beside(module, ".exports", "{ global: ts_*; main; local: *; };\n",
                        WRITE_DISPOSABLE, error);
}

static char *module_path(const struct source *source, int variant,
                         const struct build_settings *settings) {
    return g_strdup_printf("%s/%s/%s.so", settings->folder,
                           variant_name((enum variant)(variant % VARIANTS)), source->name);
}

static bool start_build(const struct source *source, int variant, const char *standard,
                        const struct build_settings *settings, struct compilation *compilation,
                        GError **error) {
    g_autofree char *module = module_path(source, variant, settings);
    g_autofree char *headers = home_data("source/api");
    AUTO_COMMAND command = command_new();
    GPtrArray *arguments = command.arguments;
    if (!add_compiler(arguments, is_cxx(source), variant, error) ||
        (variant != LISTING && !add_linking(arguments, source, module, error)))
        return false;
    add_variant_flags(arguments, variant, settings->has_msan);
    strings_add_each(arguments, "-isystem", headers, standard);
    if (variant == LIBFUZZER)
        g_ptr_array_add(arguments, home_target("edges.o"));
    add_inputs(arguments, source);
    // A base must not read today's headers by their absolute paths.
    g_autoptr(GString) cflags = g_string_new(settings->cflags);
    if (source->repository) {
        g_autofree char *tree =
            g_build_filename(settings->folder, "base", source->repository, NULL);
        g_string_replace(cflags, source->repository, tree, 0);
    }
    if (!add_words(arguments, cflags->str, error))
        return false;
    // What was built elsewhere may be C++ or Rust.
    add_words(arguments,
              source->prebuilt->len ? "-Wl,--as-needed -lstdc++ -pthread -ldl -lm" : "-lm", NULL);

    command.folder = source->folder;
    set_sanitizer_environment(&command, false);
    strings_add_each(command.environment, "AFL_QUIET=1", "AFL_DONT_OPTIMIZE=1");
    return compilation_start(compilation, &command, error);
}

static void hash_file(struct source *source, GChecksum *checksum, const char *name) {
    g_autofree char *path = source_file(source, name);
    size_t size = 0;
    char *text = read_file(path, &size, NULL);
    if (!text)
        return;
    g_checksum_update(checksum, (const guchar *)text, (gssize)size + 1);
    if (!source->sha256)
        source->sha256 = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, size);
    g_hash_table_insert(source->texts, g_canonicalize_filename(path, NULL), text);
}

// The compiler has listed the files that it read, less the system's, as rules for make.
static void hash_inputs(struct source *source, const char *cflags, const char *rules) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)cflags, -1);
    hash_file(source, checksum, source->path);
    for (guint i = 0; i < source->words->len && source->words->len > 1; i++)
        g_checksum_update(checksum, source->words->pdata[i], -1);
    for (guint i = 0; i < source->prebuilt->len; i++)
        hash_file(source, checksum, source->prebuilt->pdata[i]);
    g_auto(GStrv) words = g_regex_split_simple("(?<!\\\\) |\\\\?\n", rules, G_REGEX_RAW, 0);
    for (char **word = words; *word; word++) {
        g_autofree char *path = g_strcompress(*word);
        hash_file(source, checksum, path);
    }
    source->hash = g_strdup(g_checksum_get_string(checksum));
}

// Returns the listing.
static char *build_side_by_side(struct source *source, unsigned runs, const char *standard,
                                const struct build_settings *settings) {
    struct compilation compilations[RUNS] = {0};
    for (int run = PLAIN; run < RUNS; run++) {
        GError **failure = run == LISTING ? NULL : &source->failures[run];
        g_clear_error(failure);
        if (runs >> run & 1)
            start_build(source, run, standard, settings, &compilations[run], failure);
    }
    for (int run = PLAIN; run < VARIANTS; run++)
        if (compilations[run].process.supervisor)
            g_free(compilation_finish(&compilations[run], source->path, &source->failures[run]));
    return compilations[LISTING].process.supervisor
               ? compilation_finish(&compilations[LISTING], source->path, NULL)
               : g_strdup("");
}

// A pasted function is tried with the site's standard first. If none builds it, the error is that
// standard's.
static char *compile(struct source *source, unsigned runs, const struct build_settings *settings) {
    static const char *const standards[] = {"-std=gnu++2b", "-std=gnu++17", "-std=gnu++14", NULL};
    bool has_standards = source->function_of && is_cxx(source);
    char *listing = build_side_by_side(source, runs, has_standards ? standards[0] : NULL, settings);
    g_autofree char *path = source_file(source, source->path);
    g_autofree char *flags = has_standards && source->failures[PLAIN]
                                 ? flags_to_name_function(source->function_of, path)
                                 : NULL;
    if (flags && add_words(source->words, flags, NULL))
        g_free(build_side_by_side(source, runs, standards[0], settings));
    g_autoptr(GError) first =
        source->failures[PLAIN] ? g_error_copy(source->failures[PLAIN]) : NULL;
    for (int i = 1; has_standards && standards[i] && source->failures[PLAIN]; i++)
        g_free(build_side_by_side(source, runs, standards[i], settings));
    if (source->failures[PLAIN]) {
        g_error_free(source->failures[PLAIN]);
        source->failures[PLAIN] = g_steal_pointer(&first);
    }
    return listing;
}

// A program that links the library would bind its calls to its own functions before libc's, but
// dlopen() does the opposite: a function named step() would be libc's. DT_SYMBOLIC puts that right,
// and linkers leave spare entries for such a tag.
static void bind_to_itself(char *bytes, size_t size) {
    const ElfW(Ehdr) *header = (const void *)bytes;
    if (size < sizeof *header || header->e_phoff > size ||
        header->e_phnum * sizeof(ElfW(Phdr)) > size - header->e_phoff)
        return;
    const ElfW(Phdr) *parts = (const void *)(bytes + header->e_phoff);
    for (int i = 0; i < header->e_phnum; i++) {
        if (parts[i].p_type != PT_DYNAMIC || parts[i].p_offset > size ||
            parts[i].p_filesz > size - parts[i].p_offset)
            continue;
        ElfW(Dyn) *tags = (void *)(bytes + parts[i].p_offset);
        for (size_t t = 0; t + 1 < parts[i].p_filesz / sizeof *tags; t++)
            if (tags[t].d_tag == DT_FLAGS || tags[t].d_tag == DT_NULL) {
                tags[t] = (ElfW(Dyn)){DT_FLAGS, {tags[t].d_un.d_val | DF_SYMBOLIC}};
                return;
            }
    }
}

// A library that is linked by its name would be loaded only once, though two solvers may each have
// a libmine.so. So one that stands alone is the module itself.
static void copy_library(struct source *source, const struct build_settings *settings) {
    g_autofree char *path = source_file(source, source->path);
    g_autofree char *module = module_path(source, PLAIN, settings);
    GError **error = &source->failures[PLAIN];
    size_t size = 0;
    g_autofree char *bytes = read_file(path, &size, error);
    if (bytes)
        bind_to_itself(bytes, size);
    if (bytes && make_folder_for(module, error))
        write_file(module, bytes, size, WRITE_DISPOSABLE, error);
}

bool source_build(struct source *source, unsigned variants, struct build_settings *settings,
                  GError **error) {
    if (!settings_folder(settings, error))
        return false;
    // With no source of its own, there is only the plain build.
    bool has_files = source->files->len > 0;
    g_autofree char *listing = NULL;
    if (source->words->len == 1 && is_shared_object_name(source->path))
        copy_library(source, settings);
    else
        listing =
            compile(source, 1U << PLAIN | (has_files ? variants | 1U << LISTING : 0), settings);
    for (int variant = PLAIN; variant < VARIANTS; variant++)
        source->modules[variant] = module_path(source, has_files ? variant : PLAIN, settings);
    hash_inputs(source, settings->cflags, listing ? listing : "");
    return source_has_variant(source, PLAIN, error);
}

bool source_has_variant(const struct source *source, enum variant variant, GError **error) {
    if (source->failures[variant] && error && !*error)
        *error = g_error_copy(source->failures[variant]);
    return !source->failures[variant];
}
