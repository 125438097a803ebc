// A source as it was at a git revision. The user's repository is only read.
//
// The old tree lies at its own path under a new root, so that every relative path leads into it.
#include "tool/base/compiler.h"
#include "tool/base/files.h"
#include "tool/base/text.h"
#include "tool/build/variants.h"

// What it prints, less the last newline. It works on an index of our own, finds the repository by
// the folder even in a hook, and fetches nothing.
static char *git(const char *within, const char *index, const char *const *words, GError **error) {
    AUTO_COMMAND command = command_new();
    strings_add_each(command.arguments, "git", "-C", within, "-c", "core.splitIndex=false", "-c",
                     "core.sparseCheckout=false", "-c", "core.quotePath=false");
    strings_add_all(command.arguments, words);
    strings_add_each(command.environment, "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR",
                     "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_LFS_SKIP_SMUDGE=1");
    strings_add(command.environment, "GIT_INDEX_FILE=%s", index);
    char *output = output_of(&command, error);
    return output ? g_strchomp(output) : NULL;
}

#define GIT(within, index, error, ...)                                                             \
    git(within, index, (const char *[]){__VA_ARGS__, NULL}, error)

// A partial clone lacks some files of an old tree. They are added to `absent`, by where they would
// lie today, and left out of the index.
static void leave_out_absent(const char *top, const char *index, const char *id, char **entries,
                             GPtrArray *absent, GError **error) {
    g_autofree char *objects =
        GIT(top, index, error, "rev-list", "--objects", "--missing=print", "--quiet", id);
    for (char **entry = entries; objects && *objects && *entry; entry++) {
        g_auto(GStrv) fields = g_strsplit_set(*entry, " \t", 4); // mode, id, stage and path
        if (!strstr(objects, fields[1]))
            continue;
        g_ptr_array_add(absent, g_build_filename(top, fields[3], NULL));
        g_free(GIT(top, index, error, "update-index", "--force-remove", "--", fields[3]));
    }
}

// A submodule's files are not in the tree, so it is checked out at the commit that the tree names.
static bool check_out(const char *top, const char *revision, const char *tree, GPtrArray *absent,
                      GError **error) {
    g_autofree char *index = g_strconcat(tree, ".index", NULL);
    g_autofree char *wanted = g_strconcat(revision, "^{tree}", NULL);
    g_autofree char *id =
        GIT(top, index, NULL, "rev-parse", "--verify", "--end-of-options", wanted);
    if (!id)
        return bad_input(error,
                         "--against: %s has no revision '%s'. In a shallow or a partial clone, "
                         "fetch it first.",
                         top, revision);
    g_free(GIT(top, index, error, "read-tree", id));
    g_autofree char *listed = *error ? NULL : GIT(top, index, error, "ls-files", "--stage");
    g_auto(GStrv) entries = g_strsplit(listed ? listed : "", "\n", -1);
    leave_out_absent(top, index, id, entries, absent, error);
    g_autofree char *prefix = g_strdup_printf("--prefix=%s/", tree);
    if (!*error)
        g_free(GIT(top, index, error, "checkout-index", "--all", "--force", prefix));
    for (char **entry = entries; *entry && !*error; entry++) {
        g_auto(GStrv) fields = g_strsplit_set(*entry, " \t", 4);
        g_autofree char *inner_top = g_build_filename(top, fields[3], NULL);
        g_autofree char *inner_tree = g_build_filename(tree, fields[3], NULL);
        if (strcmp(fields[0], "160000") == 0 && has_entry(inner_top, ".git"))
            check_out(inner_top, fields[1], inner_tree, absent, error);
    }
    return !*error;
}

// The revision is one of the repository that the user stands in, even for a file in its submodule.
static char *top_of_repository(const struct source *source, const char *here) {
    g_autofree char *beside = g_path_get_dirname(source->path);
    char *top = GIT(beside, "", NULL, "rev-parse", "--show-toplevel");
    while (top && !is_within(here, top)) {
        g_autofree char *outer =
            GIT(top, "", NULL, "rev-parse", "--show-superproject-working-tree");
        if (!outer || !*outer)
            break;
        g_free(top);
        top = g_steal_pointer(&outer);
    }
    return top;
}

// A word of the solver's, with any path that leads into the repository from outside it, by links or
// not, turned into the old tree.
static char *word_for_base(const char *word, const char *top, const char *root) {
    g_autofree char *flag = first_match("^(-[IL]|-i[a-z]+|@|)", word);
    const char *path = word + strlen(flag);
    for (const char *end = path; *path != '-' && *end;) {
        end = strchrnul(end + 1, '/');
        g_autofree char *start = g_strndup(path, (size_t)(end - path));
        g_autofree char *plain = g_canonicalize_filename(start, NULL);
        g_autofree char *real = realpath(start, NULL);
        if (*path != '/' && is_within(plain, top))
            break;
        if (real && is_within(real, top))
            return g_strconcat(flag, root, real, end, NULL);
    }
    return g_strdup(word);
}

static char *words_for_base(const GPtrArray *words, const char *top, const char *root) {
    GString *text = g_string_new("");
    for (guint i = 0; i < words->len; i++) {
        g_autofree char *word = word_for_base(words->pdata[i], top, root);
        g_autofree char *quoted = g_shell_quote(word);
        g_string_append_printf(text, "%s ", quoted);
    }
    return g_string_free(text, false);
}

// Someone else's headers are the same for both builds, and -isystem says which those are.
static bool is_foreign_header(const char *path, const char *words, const char *top) {
    g_autoptr(GPtrArray) flags = strings_new();
    add_words(flags, words, NULL);
    bool is_foreign = is_within(path, "/usr/local/include");
    for (guint i = 0; i < flags->len; i++) {
        const char *flag = flags->pdata[i];
        if (!g_str_has_prefix(flag, "-isystem"))
            continue;
        const char *folder = flag + strlen("-isystem");
        g_autofree char *real =
            realpath(*folder || i + 1 == flags->len ? folder : flags->pdata[i + 1], NULL);
        is_foreign |= real && is_within(path, real);
    }
    return is_foreign && !is_within(path, top);
}

// If the base read a file of today's, a change in that file would be timed against itself.
static bool is_all_of_revision(const struct source *base, const char *top, const char *root,
                               const char *revision, GError **error) {
    g_autofree char *words = g_strconcat(base->given, base->cflags, NULL);
    g_autofree char *callers = home_data("callers");
    for (guint i = 0; i < base->inputs->len; i++) {
        const char *path = base->inputs->pdata[i];
        if (!is_within(path, root) && !is_within(path, callers) &&
            (strings_have(base->built_elsewhere, path) || !is_foreign_header(path, words, top)))
            return bad_input(error,
                             "--against: %s reads %s, which git does not have as it was at %s. "
                             "Build the old solver yourself, and give both: --solver old=... "
                             "--solver new=... Give headers that are not yours with -isystem.",
                             base->name, path, revision);
    }
    return true;
}

static bool refuse_partial_clone(const char *path, const char *revision, GError **error) {
    g_clear_error(error);
    return broken(error,
                  "--against: this partial clone lacks %s as it was at %s, and twinsolve fetches "
                  "nothing. To fetch what has changed since, run: git diff --stat %s",
                  path, revision, revision);
}

static bool build_base(struct source *base, const struct source *source, const char *top,
                       const char *root, struct build_settings *settings, GError **error) {
    g_autoptr(GPtrArray) cflags = strings_new();
    add_words(cflags, settings->cflags, NULL);
    g_free(base->name);
    base->name = g_strconcat(source->name, BASE_SUFFIX, NULL);
    base->cflags = words_for_base(cflags, top, root);
    base->successor = source;
    return source_build(base, 0, settings, error);
}

struct source *source_at_revision(const struct source *source, const char *revision,
                                  struct build_settings *settings, GError **error) {
    g_autofree char *here = realpath(".", NULL);
    g_autofree char *top = source->files->len ? top_of_repository(source, here) : NULL;
    if (source->files->len == 0)
        bad_input(error,
                  "--against rebuilds only C and C++. Build the old library yourself, and give "
                  "both: --solver old=FILE --solver new=%s",
                  source->path);
    else if (!top)
        bad_input(error, "--against needs git, and a repository that holds %s", source->path);
    g_autofree char *root = g_build_filename(settings->folder, "base", NULL);
    g_autofree char *tree = g_build_filename(root, top, NULL);
    g_autofree char *folder = g_build_filename(root, here, NULL);
    g_autoptr(GPtrArray) absent = strings_new();
    if (!top || !make_folders(tree, error) || !check_out(top, revision, tree, absent, error) ||
        !make_folders(folder, error))
        return NULL;
    for (guint i = 0; i < absent->len; i++)
        if (strings_have(source->inputs, absent->pdata[i]) &&
            !refuse_partial_clone(absent->pdata[i], revision, error))
            return NULL;

    g_autofree char *given = words_for_base(source->spelling, top, root);
    struct source *base = source_new(given, folder, error);
    bool is_built = base && build_base(base, source, top, root, settings, error);
    if (!is_built && absent->len > 0)
        refuse_partial_clone("some files", revision, error);
    else if (!is_built)
        g_prefix_error(error, "%s cannot be built as it was at %s: ", source->name, revision);
    if (is_built && is_all_of_revision(base, top, root, revision, error))
        return base;
    if (base)
        source_free(base);
    return NULL;
}
