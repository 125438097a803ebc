// What a build really read: the files that the compiler, the linker and the loader each list.
#include "tool/base/files.h"
#include "tool/base/text.h"
#include "tool/build/variants.h"

#include <sys/stat.h>

struct finding_inputs {
    struct source *source;
    const struct build_settings *settings;
    GChecksum *checksum;
    char *toolchain; // the prefix that the compiler is installed under, or NULL
};

// The system's files differ from one machine of a cluster to the next, and are not the user's code.
static bool is_the_systems(const struct finding_inputs *finding, const char *path) {
    g_autofree char *prefix =
        g_regex_escape_string(finding->toolchain ? finding->toolchain : "", -1);
    g_autofree char *pattern =
        g_strdup_printf("^(|/usr|%s)/(lib(32|64)?|include|[^/]+-linux-[^/]+)/", prefix);
    g_autofree char *headers = home_data("source/api");
    // A base's tree is in the temporary folder too.
    g_autofree char *base = g_build_filename(finding->settings->folder, "base", NULL);
    return matches(pattern, path) || is_within(path, headers) ||
           (is_within(path, finding->settings->folder) && !is_within(path, base));
}

static void add_input(struct finding_inputs *finding, const char *name, bool is_linked,
                      bool even_again);

// A thin archive holds only the names of its members.
static void add_members(struct finding_inputs *finding, const char *archive) {
    AUTO_COMMAND command = command_new();
    strings_add_each(command.arguments, "ar", "t", archive);
    g_autofree char *output = output_of(&command, NULL);
    g_auto(GStrv) members = g_strsplit(output ? output : "", "\n", -1);
    for (char **member = members; *member; member++)
        add_input(finding, *member, true, false);
}

// A stored sweep is resumed only by the same hash, so what is hashed, and in which order, must
// stay.
static void add_input(struct finding_inputs *finding, const char *name, bool is_linked,
                      bool even_again) {
    struct source *source = finding->source;
    g_autofree char *given = source_file(source, name);
    g_autofree char *path = realpath(given, NULL);
    bool is_named = strings_have(source->files, name) || strings_have(source->prebuilt, name);
    bool is_known = path && strings_have(source->inputs, path);
    if (!path || (is_known && !even_again) || (!is_named && is_the_systems(finding, path)))
        return;
    size_t size = 0;
    g_autofree char *text = read_file(path, &size, NULL);
    if (!text)
        return;
    g_checksum_update(finding->checksum, (const guchar *)text, (gssize)size + 1);
    if (!source->sha256)
        source->sha256 = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, size);
    if (!is_known)
        strings_add(source->inputs, "%s", path);
    bool is_thin = g_str_has_prefix(text, "!<thin>");
    bool is_code = g_str_has_prefix(text, "\177ELF") || g_str_has_prefix(text, "!<arch>") ||
                   g_str_has_prefix(text, "BC\xc0\xde");
    if (is_linked && is_code && !is_known)
        strings_add(source->built_elsewhere, "%s", path);
    if (is_thin && !is_known)
        add_members(finding, path);
    if (!is_code)
        g_hash_table_insert(source->texts, g_canonicalize_filename(given, NULL),
                            g_steal_pointer(&text));
}

// As rules for make.
static void add_compiled(struct finding_inputs *finding, const char *rules) {
    g_auto(GStrv) words = g_regex_split_simple("(?<!\\\\) |\\\\?\n", rules, G_REGEX_RAW, 0);
    for (char **word = words; *word; word++) {
        g_autofree char *single = replace_matches("\\$\\$", *word, "$");
        g_autofree char *path = g_strcompress(single);
        add_input(finding, path, false, true);
    }
}

// The same, but linkers differ in what they escape. Each file is also a target, on a line of its
// own.
static void add_linked(struct finding_inputs *finding, const char *rules) {
    g_auto(GStrv) lines = g_strsplit(rules, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!g_str_has_suffix(*line, ":"))
            continue;
        (*line)[strlen(*line) - 1] = '\0';
        g_autofree char *unescaped = g_strcompress(*line);
        add_input(finding, *line, true, false);
        add_input(finding, unescaped, true, false);
    }
}

// A shared library may need others in turn. ldd runs none of their code.
static bool add_loaded(struct finding_inputs *finding, GError **error) {
    AUTO_COMMAND command = command_new();
    strings_add_each(command.arguments, "ldd", finding->source->modules[PLAIN]);
    strings_add(command.environment, "LD_PRELOAD");
    g_autofree char *output = output_of(&command, error);
    g_auto(GStrv) lines = g_strsplit(output ? output : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *path = first_match("^\t(?:.* => )?(.*) \\(0x[0-9a-f]+\\)$", *line);
        g_autofree char *lost = first_match("^\t(.*) => not found$", *line);
        if (path)
            add_input(finding, path, true, false);
        if (lost && strcmp(lost, HOST_NAME) != 0)
            bad_input(error,
                      "%s needs %s, which a program would not find either. Link it with "
                      "-Wl,-rpath, set LD_LIBRARY_PATH, or name that library in the --solver too.",
                      finding->source->path, lost);
    }
    return !*error;
}

static char *state_of_libraries(const struct source *source) {
    GString *state = g_string_new("");
    for (guint i = 0; i < source->built_elsewhere->len; i++) {
        const char *path = source->built_elsewhere->pdata[i];
        struct stat status = {0};
        if (is_shared_object_name(path) && stat(path, &status) == 0)
            g_string_append_printf(state, "%ju %jd.%ld,", (uintmax_t)status.st_ino,
                                   (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    }
    return g_string_free(state, false);
}

bool source_is_unchanged(const struct source *source, GError **error) {
    g_autofree char *state = state_of_libraries(source);
    return strcmp(state, source->libraries_state) == 0 ||
           broken(error,
                  "a shared library of %s has changed since this command began; run it again",
                  source->name);
}

bool find_inputs(struct source *source, const struct build_settings *settings, const char *compiled,
                 const char *linked, GError **error) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *first = first_match("(?m)^(/.*?)/lib(?:64)?/gcc/.*/crtbeginS\\.o:$", linked);
    g_autofree char *toolchain = first ? realpath(first, NULL) : NULL;
    struct finding_inputs finding = {source, settings, checksum, toolchain};
    g_checksum_update(checksum, (const guchar *)settings->cflags, -1);
    add_input(&finding, source->path, strings_have(source->prebuilt, source->path), true);
    for (guint i = 0; i < source->words->len && source->words->len > 1; i++)
        g_checksum_update(checksum, source->words->pdata[i], -1);
    for (guint i = 0; i < source->prebuilt->len; i++)
        add_input(&finding, source->prebuilt->pdata[i], true, true);
    add_compiled(&finding, compiled);

    // The compiler lists neither assembly, nor a file of flags, nor the flags in its own name.
    for (guint i = 0; i < source->words->len; i++) {
        const char *word = source->words->pdata[i];
        if (*word == '@' || strings_have(source->files, word))
            add_input(&finding, word + (*word == '@'), false, false);
    }
    const char *const compilers[] = {getenv("CC"), getenv("CXX")};
    for (size_t i = 0; i < G_N_ELEMENTS(compilers); i++)
        if (compilers[i] && strstr(compilers[i], " -"))
            g_checksum_update(checksum, (const guchar *)compilers[i], -1);

    add_linked(&finding, linked);
    bool ok = source->built_elsewhere->len == 0 || add_loaded(&finding, error);
    source->libraries_state = state_of_libraries(source);
    source->hash = g_strdup(g_checksum_get_string(checksum));
    return ok && (source->sha256 || bad_input(error, "%s: cannot read it", source->path));
}
