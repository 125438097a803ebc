// What a build really read: the files that the compiler, the linker and the loader each list.
#include "tool/build/variants.h"

struct listing {
    struct source *source;
    const struct build_settings *settings;
    GChecksum *checksum;
    const char *toolchain; // the prefix that the compiler is installed under, or NULL
};

// The system's files differ from one machine of a cluster to the next, and are not the user's code.
static bool is_the_systems(const struct listing *listing, const char *path) {
    g_autofree char *prefix =
        g_regex_escape_string(listing->toolchain ? listing->toolchain : "", -1);
    const char *pattern = formatted("^(|/usr|%s)/(lib(32|64)?|include|[^/]+-linux-[^/]+)/", prefix);
    // A base's tree is in the temporary folder too.
    const char *base = path_of(listing->settings->folder, "base");
    return matches(pattern, path) || is_within(path, home_data("source/api")) ||
           (is_within(path, listing->settings->folder) && !is_within(path, base));
}

static void add_input(struct listing *listing, const char *name, bool is_linked, bool even_again);

// A thin archive holds only the names of its members.
static void add_members(struct listing *listing, const char *archive) {
    const char *output = OUTPUT_OF(NULL, "ar", "t", archive);
    g_auto(GStrv) members = g_strsplit(output ? output : "", "\n", -1);
    for (char **member = members; *member; member++)
        add_input(listing, *member, true, false);
}

// A stored sweep is resumed only by the same hash, so what is hashed, and in which order, must
// stay.
static void add_input(struct listing *listing, const char *name, bool is_linked, bool even_again) {
    struct source *source = listing->source;
    const char *given = source_file(source, name);
    const char *path = real_path(given);
    bool is_named = strings_have(source->files, name) || strings_have(source->prebuilt, name);
    bool is_known = path && strings_have(source->inputs, path);
    if (!path || (is_known && !even_again) || (!is_named && is_the_systems(listing, path)))
        return;
    size_t size = 0;
    g_autofree char *text = read_file(path, &size, NULL);
    if (!text)
        return;
    g_checksum_update(listing->checksum, (const guchar *)text, (gssize)size + 1);
    if (!source->sha256)
        source->sha256 =
            interned(g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, size));
    if (!is_known)
        strings_add_each(source->inputs, path);
    bool is_thin = g_str_has_prefix(text, "!<thin>");
    bool is_code = g_str_has_prefix(text, "\177ELF") || g_str_has_prefix(text, "!<arch>") ||
                   g_str_has_prefix(text, "BC\xc0\xde");
    if (is_linked && is_code && !is_known)
        strings_add_each(source->built_elsewhere, path);
    if (is_thin && !is_known)
        add_members(listing, path);
    if (!is_code)
        g_hash_table_insert(source->texts, (void *)absolute_path(given), (void *)intern(text));
}

// As rules for make.
static void add_compiled(struct listing *listing, const char *rules) {
    g_auto(GStrv) words = g_regex_split_simple("(?<!\\\\) |\\\\?\n", rules, G_REGEX_RAW, 0);
    for (char **word = words; *word; word++) {
        g_autofree char *single = replace_matches("\\$\\$", *word, "$");
        g_autofree char *path = g_strcompress(single);
        add_input(listing, path, false, true);
    }
}

// The same, but linkers differ in what they escape. Each file is also a target, on a line of its
// own.
static void add_linked(struct listing *listing, const char *rules) {
    g_auto(GStrv) lines = g_strsplit(rules, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!g_str_has_suffix(*line, ":"))
            continue;
        (*line)[strlen(*line) - 1] = '\0';
        g_autofree char *unescaped = g_strcompress(*line);
        add_input(listing, *line, true, false);
        add_input(listing, unescaped, true, false);
    }
}

// A shared library may need others in turn. ldd runs none of their code.
static bool add_loaded(struct listing *listing, GError **error) {
    const char *output =
        OUTPUT_OF(error, "env", "-u", "LD_PRELOAD", "ldd", listing->source->modules[PLAIN]);
    g_auto(GStrv) lines = g_strsplit(output ? output : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *path = first_match("^\t(?:.* => )?(.*) \\(0x[0-9a-f]+\\)$", *line);
        const char *lost = first_match("^\t(.*) => not found$", *line);
        if (path)
            add_input(listing, path, true, false);
        if (lost && strcmp(lost, HOST_NAME) != 0)
            bad_input(error,
                      "%s needs %s, which a program would not find either. Link it with "
                      "-Wl,-rpath, set LD_LIBRARY_PATH, or name that library in the --solver too.",
                      listing->source->path, lost);
    }
    return !*error;
}

static const char *state_of_libraries(const struct source *source) {
    GString *state = g_string_new("");
    FOR_EACH (const char *, path, source->built_elsewhere) {
        struct stat status = {0};
        if (is_shared_object_name(path) && stat(path, &status) == 0)
            g_string_append_printf(state, "%ju %jd.%ld,", (uintmax_t)status.st_ino,
                                   (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    }
    return text_of(state);
}

bool source_is_unchanged(const struct source *source, GError **error) {
    return state_of_libraries(source) == source->libraries_state ||
           broken(error,
                  "a shared library of %s has changed since this command began; run it again",
                  source->name);
}

// The names are read by readelf, since loading the module would run its code in this process.
static bool list_symbols(struct source *source, GError **error) {
    AUTO_COMMAND command = command_new();
    strings_add_each(command.arguments, "readelf", "--wide", "--dyn-syms", source->modules[PLAIN]);
    FOR_EACH (const char *, path, source->built_elsewhere)
        if (is_shared_object_name(path))
            strings_add_each(command.arguments, path);
    return (source->symbols = output_of(&command, error));
}

bool source_exports(const struct source *source, const char *name) {
    return name && matches(joined("(?m) \\d+ ", name, "(@|$)"), source->symbols);
}

bool find_inputs(struct source *source, const struct build_settings *settings, const char *compiled,
                 const char *linked, GError **error) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    const char *first = first_match("(?m)^(/.*?)/lib(?:64)?/gcc/.*/crtbeginS\\.o:$", linked);
    const char *toolchain = first ? real_path(first) : NULL;
    struct listing listing = {source, settings, checksum, toolchain};
    g_checksum_update(checksum, (const guchar *)settings->cflags, -1);
    add_input(&listing, source->path, strings_have(source->prebuilt, source->path), true);
    for (guint i = 0; i < source->words->len && source->words->len > 1; i++)
        g_checksum_update(checksum, source->words->pdata[i], -1);
    FOR_EACH (const char *, file, source->prebuilt)
        add_input(&listing, file, true, true);
    add_compiled(&listing, compiled);

    // The compiler lists neither assembly, nor a file of flags, nor the flags in its own name.
    FOR_EACH (const char *, word, source->words)
        if (*word == '@' || strings_have(source->files, word))
            add_input(&listing, word + (*word == '@'), false, false);
    const char *const compilers[] = {getenv("CC"), getenv("CXX")};
    for (size_t i = 0; i < G_N_ELEMENTS(compilers); i++)
        if (compilers[i] && strstr(compilers[i], " -"))
            g_checksum_update(checksum, (const guchar *)compilers[i], -1);

    add_linked(&listing, linked);
    bool ok = source->built_elsewhere->len == 0 || add_loaded(&listing, error);
    source->libraries_state = state_of_libraries(source);
    source->hash = intern(g_checksum_get_string(checksum));
    return ok && list_symbols(source, error) &&
           (source->sha256 || bad_input(error, "%s: cannot read it", source->path));
}
