// Builds a source as a module for each variant. Nothing is kept from one command to the next, so no
// build can be stale.
#include "tool/base/compiler.h"
#include "tool/build/variants.h"

// Beside the variants, one run of the compiler lists the files that it reads.
enum { LISTING = VARIANTS, RUNS };

static bool is_cxx(const struct source *source) {
    FOR_EACH (const char *, file, source->files)
        if (is_cxx_name(file))
            return true;
    return false;
}

static void add_compiler(GPtrArray *arguments, bool cxx, int variant) {
    const char *chosen = getenv(cxx ? "CXX" : "CC");
    if (variant == PLAIN || variant == CC_SANITIZED || variant == LISTING)
        add_words(arguments, chosen && *chosen ? chosen : cxx ? "c++" : "cc");
    else
        strings_add_each(arguments, TWINSOLVE_CLANG, cxx ? "--driver-mode=g++" : NULL);
}

// GCC's default, which is later than clang's. clang takes no one flag for files of both languages.
static const char *default_standard(const struct source *source) {
    FOR_EACH (const char *, file, source->files)
        if (is_cxx(source) && g_str_has_suffix(file, ".c"))
            return NULL;
    return is_cxx(source) ? "-std=gnu++20" : "-std=gnu23";
}

static bool is_sanitized(int variant) {
    return variant == SANITIZED || variant == CC_SANITIZED;
}

static void add_variant_flags(GPtrArray *arguments, int variant,
                              const struct build_settings *settings) {
    static const char *const own[RUNS] = {
        // An undefined function is then the linker's error, and no surprise when the module is
        // loaded.
        [PLAIN] = "-O2 -Wl,-z,defs",
        // Without the last flag, UBSan would let any index pass into an array that ends a struct.
        [SANITIZED] =
            "-O1 -fsanitize-coverage=inline-8bit-counters,pc-table -fstrict-flex-arrays=1",
        [COVERAGE] = "-O1 -fprofile-instr-generate -fcoverage-mapping",
        // A nested function's trampoline cannot run on ASan's own stack.
        [CC_SANITIZED] = "-O1 --param=asan-use-after-return=0",
        [LISTING] = "-O2 -w -H -M -MF /dev/null",
    };
    add_words(arguments, own[variant]);
    if (!is_sanitized(variant))
        return;
    add_words(arguments, settings->is_tried_only ? "-O0" : NULL);
    add_words(arguments, settings->has_msan ? "-fsanitize=memory -fsanitize-memory-track-origins"
                                            : "-fsanitize=address,undefined -fno-sanitize=vptr");
    if (variant != CC_SANITIZED && !settings->has_msan)
        strings_add(arguments, "-fno-sanitize=function");
    add_words(arguments, "-fno-sanitize-recover=all -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS");
}

// A problem's function is compiled between its prelude and its adapter, under its own file name.
static void add_function(GPtrArray *arguments, const struct source *source, const char *file) {
    const struct puzzle *puzzle = source->function_of;
    strings_add_each(arguments, "-include", adapter_file(puzzle, "prelude.h"),
                     "-Dmain=solution_main", "-include", file,
                     adapter_file(puzzle, is_cxx_name(file) ? "adapter.cpp" : "adapter.c"));
}

static bool may_link_libraries(const struct source *source) {
    const char *all = joined(strings_join(source->words, " "), " ", source->cflags);
    return matches("(^|[ ,])-l(?!m( |$))|\\.([oa]|so[.0-9]*)['\"]?( |$)", all);
}

// A module needs each library by the name that the library gives itself, which is not always that
// of its file. So it is first linked with an empty stub whose name is the whole path.
static const char *stub_path(const struct source *source, const struct build_settings *settings,
                             const char *needed) {
    return formatted("%s/stubs/%s-%08x.so", settings->folder, source->name, g_str_hash(needed));
}

static void build_stub(const struct source *source, const struct build_settings *settings,
                       const char *needed) {
    const char *path = stub_path(source, settings, needed);
    AUTO_COMMAND command = command_new();
    make_folder_for(path);
    add_compiler(command.arguments, false, PLAIN);
    strings_add_each(command.arguments, "-shared", "-nostdlib", "-w", "-xc", "/dev/null", "-o",
                     path, "-Xlinker");
    strings_add(command.arguments, "-soname=%s", needed);
    strings_add(command.environment, "TMPDIR=%s", settings->folder);
    output_of(&command, false);
}

static const char *whole_path(const struct source *source, const char *path) {
    const char *whole = path_of(g_path_is_absolute(path) ? "/"
                                : source->folder         ? source->folder
                                                         : ".",
                                path);
    // The file's own name is kept, since a library's $ORIGIN is the folder that it was found in.
    const char *folder = folder_of(whole);
    const char *real = real_path(folder);
    return path_of(real ? real : folder, base_name(whole));
}

static void build_stubs(const struct source *source, const struct build_settings *settings) {
    if (may_link_libraries(source))
        build_stub(source, settings, HOST_NAME);
    FOR_EACH (const char *, file, source->prebuilt) {
        const char *path = whole_path(source, file);
        if (is_shared_object_name(path))
            build_stub(source, settings, path);
    }
}

// A library that -l finds is loaded from where it was found.
static void add_flag(GPtrArray *arguments, const struct source *source, const char *word,
                     const char *before) {
    // These come last, after the process itself: see open_module() in fuzz/solvers/external.c.
    if (strcmp(word, "-lstdc++") != 0 && strcmp(word, "-lc") != 0)
        strings_add_each(arguments, word);
    const char *folder = strcmp(before, "-L") == 0      ? word
                         : g_str_has_prefix(word, "-L") ? word + 2
                                                        : "";
    if (*folder) {
        // The older tag is searched before LD_LIBRARY_PATH, and the newer one after.
        strings_add_each(arguments, "-Wl,--disable-new-dtags", "-Xlinker");
        strings_add(arguments, "-rpath=%s", whole_path(source, folder));
    }
}

static void add_inputs(GPtrArray *arguments, const struct source *source, const GPtrArray *words,
                       const struct build_settings *settings) {
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        bool is_file = *word != '-' && words == source->words;
        bool is_c = is_file && g_str_has_suffix(word, ".c");
        word = is_file && g_strcmp0(word, source->rules_file) == 0 ? source->derived_file : word;
        if (is_file && source->function_of && is_source_name(word)) {
            add_function(arguments, source, word);
        } else if (is_c && is_cxx(source)) {
            strings_add_each(arguments, "-xc", word, "-xnone");
        } else if (is_file && is_shared_object_name(word)) {
            const char *path = whole_path(source, word);
            const char *stub = stub_path(source, settings, path);
            strings_add_each(arguments, "-Wl,--no-as-needed", stub, path);
        } else {
            add_flag(arguments, source, word, i ? words->pdata[i - 1] : "");
        }
    }
}

// What was built elsewhere may be C++ or Rust. An archive gives only the members that are asked
// for.
static void add_libraries(GPtrArray *arguments, const struct source *source,
                          const struct build_settings *settings) {
    if (may_link_libraries(source)) {
        FOR_EACH_PUZZLE (puzzle, puzzles_beside(settings->named))
            for (int kind = 0; kind < CALL_KINDS && puzzle->external->functions[kind]; kind++)
                strings_add(arguments, "-Wl,-u,%s", puzzle->external->functions[kind]);
        const char *host = stub_path(source, settings, HOST_NAME);
        if (!settings->is_for_rules)
            strings_add_each(arguments, "-Wl,--no-as-needed", host);
        add_words(arguments, "-Wl,--as-needed -lstdc++ -pthread -ldl");
    }
    strings_add(arguments, "-lm");
}

// As in a program, the module's own names go before any library's or ours. So it has a C++ library
// of its own, which calls its operator new if it has one.
static void add_linking(GPtrArray *arguments, const struct source *source, const char *module) {
    if (is_cxx(source))
        strings_add(arguments, "-static-libstdc++");
    // Assembly asks for an executable stack unless it says otherwise, and dlopen() refuses that.
    if (source->prebuilt->len > 0 || matches("\\.[sS]( |$)", strings_join(source->files, " ")))
        strings_add(arguments, "-Wl,-z,noexecstack");
    add_words(arguments, "-g -fPIC -fno-semantic-interposition -shared -Wl,-Bsymbolic -Xlinker");
    strings_add(arguments, "--version-script=%s.exports", module);
    strings_add(arguments, "-Xlinker");
    strings_add(arguments, "--dependency-file=%s.inputs", module);
    strings_add_each(arguments, "-o", module);
    make_folder_for(module);
    write_beside(module, ".exports", "{ global: ts_*; main; local: *; };\n", WRITE_DISPOSABLE);
}

static const char *module_path(const struct source *source, int variant,
                               const struct build_settings *settings) {
    return formatted("%s/%s/%s.so", settings->folder,
                     variant_name((enum variant)(variant % VARIANTS)), source->name);
}

static void start_build(const struct source *source, int variant, const char *standard,
                        const struct build_settings *settings, struct compilation *compilation) {
    const char *module = module_path(source, variant, settings);
    g_autoptr(GPtrArray) cflags = strings_new();
    AUTO_COMMAND command = command_new();
    GPtrArray *arguments = command.arguments;
    add_compiler(arguments, is_cxx(source), variant);
    add_words(cflags, source->cflags);
    if (variant != LISTING)
        add_linking(arguments, source, module);
    add_variant_flags(arguments, variant, settings);
    if (!standard && (variant == SANITIZED || variant == COVERAGE))
        standard = default_standard(source);
    strings_add_each(arguments, "-isystem", home_data("source/api"), standard);
    if (source->rules_file)
        add_words(arguments, variant == PLAIN ? "-iquote . -w" : "-iquote . -w -DTS_UNINLINED");
    if (variant == SANITIZED)
        strings_add_each(arguments, home_target("edges.o"));
    add_inputs(arguments, source, source->words, settings);
    add_inputs(arguments, source, cflags, settings);
    add_libraries(arguments, source, settings);

    command.folder = source->folder;
    set_sanitizer_environment(&command, false);
    strings_add(command.environment, "TMPDIR=%s", settings->folder);
    strings_add(command.environment,
                "SOURCE_DATE_EPOCH=0"); // so that __TIME__ makes no other build
    compilation_start(compilation, &command);
}

// The user's flags come last, and could turn the sanitizers off in silence.
static bool lacks_sanitizers(const struct source *source, const char *module) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(module, false, NULL);
    const char *bytes = file ? g_mapped_file_get_contents(file) : "";
    size_t size = file ? g_mapped_file_get_length(file) : 0;
    return turns_sanitizer_off(joined(source->given, " ", source->cflags)) ||
           (is_source_name(source->files->pdata[0]) && !memmem(bytes, size, "__asan_init", 11) &&
            !memmem(bytes, size, "__msan_init", 11));
}

// Returns the listing, or NULL if none was made.
static const char *build_side_by_side(struct source *source, unsigned runs,
                                      const struct build_settings *settings) {
    struct compilation compilations[RUNS] = {0};
    for (int run = PLAIN; run < RUNS; run++)
        if (runs >> run & 1)
            start_build(source, run, source->standard, settings, &compilations[run]);
    const char *files = source->files->len > 1 ? strings_join(source->files, " ") : source->path;
    for (int run = PLAIN; run < VARIANTS; run++) {
        if (!(runs >> run & 1))
            continue;
        source->failures[run] = compilation_finish(&compilations[run], files);
        source->modules[run] = module_path(source, run, settings);
        if (is_sanitized(run) && !source->failures[run] &&
            lacks_sanitizers(source, source->modules[run]))
            source->failures[run] =
                input_error("%s: its flags turn the sanitizers off", source->path);
    }
    if (runs >> LISTING & 1)
        source->failures[PLAIN] = first_error(
            source->failures[PLAIN], compilation_finish(&compilations[LISTING], source->path));
    return compilations[LISTING].printed;
}

// A pasted function is tried with the site's standard first. If none builds it, the error is that
// standard's.
static const char *compile(struct source *source, unsigned runs,
                           const struct build_settings *settings) {
    static const char *const standards[] = {"-std=gnu++23", "-std=gnu++17", "-std=gnu++14", NULL};
    bool has_standards = source->function_of && is_cxx(source);
    source->standard = has_standards ? standards[0] : NULL;
    const char *listing = build_side_by_side(source, runs, settings);
    const char *path = source_file(source, source->path);
    const char *flags = has_standards && source->failures[PLAIN]
                            ? flags_to_name_function(source->function_of, path)
                            : NULL;
    add_words(source->words, flags);
    if (flags)
        build_side_by_side(source, runs, settings);
    const struct error *first = source->failures[PLAIN];
    for (int i = 1; has_standards && standards[i] && source->failures[PLAIN]; i++) {
        source->standard = standards[i];
        build_side_by_side(source, runs, settings);
    }
    if (source->failures[PLAIN])
        source->failures[PLAIN] = first;
    return listing;
}

void source_build(struct source *source, unsigned variants, struct build_settings *settings) {
    source->cflags = source->cflags ? source->cflags : settings->cflags;
    bool is_of_own_puzzle = settings->is_for_rules || (settings->named && settings->named->file);
    source->function_of = is_of_own_puzzle ? NULL : puzzle_of_function(source);
    settings_folder(settings);
    build_stubs(source, settings);
    // With no source of its own, there is only the plain build.
    bool has_files = source->files->len > 0;
    const char *compiled =
        compile(source, 1U << PLAIN | (has_files ? variants | 1U << LISTING : 0), settings);
    must(source->failures[PLAIN]);
    for (int variant = PLAIN + 1; variant < VARIANTS && !has_files; variant++)
        source->modules[variant] = source->modules[PLAIN];
    g_autofree char *linked = read_file(joined(source->modules[PLAIN], ".inputs"), NULL);
    find_inputs(source, settings, compiled ? compiled : "", linked);
    identify_build(source);
}

void source_build_again(struct source *source, unsigned variants, struct build_settings *settings) {
    build_side_by_side(source, variants, settings);
}

void source_build_with_cc_sanitizers(struct source *source, struct build_settings *settings) {
    if (!source->modules[CC_SANITIZED])
        build_side_by_side(source, 1U << CC_SANITIZED, settings);
}

// UBSan's brings the C++ library with it, which ASan must see from the start to follow exceptions.
const char *cc_sanitizer_runtime(void) {
    static const char *paths[2];
    for (int i = 0; i < 2 && !paths[1]; i++) {
        AUTO_COMMAND command = command_new();
        add_compiler(command.arguments, false, PLAIN);
        strings_add(command.arguments, "-print-file-name=%s", i ? "libubsan.so" : "libasan.so");
        const char *path = output_of(&command, true);
        paths[i] = path ? chomped(path) : "";
    }
    return joined(paths[0], ":", paths[1]);
}
