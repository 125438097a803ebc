// The files that a build read, as the compiler, the linker and the loader each list them.
#include "tool/build/variants.h"

struct listing {
    struct source *source;
    const struct build_settings *settings;
    const char *toolchain; // the prefix that the compiler is installed under, or NULL
};

static bool is_the_systems(const struct listing *listing, const char *path) {
    g_autofree char *prefix =
        g_regex_escape_string(listing->toolchain ? listing->toolchain : "", -1);
    const char *pattern = formatted("^(|/usr|%s)/(lib(32|64)?|include|[^/]+-linux-[^/]+)/", prefix);
    // A base's tree is in the temporary folder too.
    const char *base = path_of(listing->settings->folder, "base");
    return matches(pattern, path) || is_within(path, real_path(home_data("source/api"))) ||
           (is_within(path, listing->settings->folder) && !is_within(path, base));
}

static void add_input(struct listing *listing, const char *name);

// A thin archive holds only the names of its members.
static void add_members(struct listing *listing, const char *archive) {
    const char *output = TRY_OUTPUT_OF("ar", "t", archive);
    g_auto(GStrv) members = g_strsplit(output ? output : "", "\n", -1);
    for (char **member = members; *member; member++)
        add_input(listing, *member);
}

static void add_input(struct listing *listing, const char *name) {
    struct source *source = listing->source;
    const char *given = source_file(source, name);
    const char *path = real_path(given);
    bool is_named = strings_have(source->files, name) || strings_have(source->prebuilt, name);
    if (!path || strings_have(source->inputs, path) || (!is_named && is_the_systems(listing, path)))
        return;
    size_t size = 0;
    g_autofree char *text = try_read_file(path, &size);
    if (!text)
        return;
    if (!source->sha256)
        source->sha256 =
            interned(g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, size));
    strings_add_each(source->inputs, path);
    if (g_str_has_prefix(text, "!<thin>"))
        add_members(listing, path);
    else if (matches("^(\\x7fELF|!<arch>|BC\\xc0\\xde)", text))
        strings_add_each(source->built_elsewhere, path);
    else
        g_hash_table_insert(source->texts, (void *)absolute_path(given), (void *)intern(text));
}

// With -H, the compiler prints a dot for each level of inclusion, and then the header's path.
static void add_included(struct listing *listing, const char *printed) {
    g_auto(GStrv) lines = g_strsplit(printed, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *path = *line + strspn(*line, ".");
        if (path == *line || *path++ != ' ')
            continue;
        add_input(listing, path);
        add_input(listing, interned(g_strcompress(path))); // clang escapes it
    }
}

// As rules for make, in which linkers differ in what they escape. Each file is also a target, on a
// line of its own.
static void add_linked(struct listing *listing, const char *rules) {
    g_auto(GStrv) lines = g_strsplit(rules, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!g_str_has_suffix(*line, ":"))
            continue;
        (*line)[strlen(*line) - 1] = '\0';
        add_input(listing, *line);
        add_input(listing, interned(g_strcompress(*line)));
    }
}

// A shared library may need others in turn. ldd runs none of their code.
static void add_loaded(struct listing *listing) {
    const char *output =
        OUTPUT_OF("env", "-u", "LD_PRELOAD", "ldd", listing->source->modules[PLAIN]);
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *path = first_match("^\t(?:.* => )?(.*) \\(0x[0-9a-f]+\\)$", *line);
        const char *lost = first_match("^\t(.*) => not found$", *line);
        if (path)
            add_input(listing, path);
        if (lost && strcmp(lost, HOST_NAME) != 0)
            bad_input("%s needs %s, which a program would not find either. Link it with "
                      "-Wl,-rpath, set LD_LIBRARY_PATH, or name that library in the --solver too.",
                      listing->source->path, lost);
    }
}

void find_inputs(struct source *source, const struct build_settings *settings, const char *included,
                 const char *linked) {
    const char *first = first_match("(?m)^(/.*?)/lib(?:64)?/gcc/.*/crtbeginS\\.o:$", linked);
    struct listing listing = {source, settings, first ? real_path(first) : NULL};
    add_input(&listing, source->path);
    FOR_EACH (const char *, word, source->words)
        if (*word == '@' || is_input_name(word))
            add_input(&listing, word + (*word == '@'));
    add_included(&listing, included);
    add_linked(&listing, linked);
    if (source->built_elsewhere->len != 0)
        add_loaded(&listing);
    if (!source->sha256)
        bad_input("%s: cannot read it", source->path);
}
