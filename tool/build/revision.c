// A source as it was at a git revision. The user's repository is only read.
//
// The old tree lies at its own path under a new root, so that every relative path leads into it.
#include "tool/base/compiler.h"
#include "tool/build/variants.h"

// What it prints, less the last newline. It works on an index of our own, finds the repository by
// the folder even in a hook, and fetches nothing.
static const char *git(const char *within, const char *index, const char *const *words,
                       bool may_fail) {
    AUTO_COMMAND command = command_new();
    strings_add_each(command.arguments, "git", "-C", within, "-c", "core.splitIndex=false", "-c",
                     "core.sparseCheckout=false", "-c", "core.quotePath=false");
    strings_add_all(command.arguments, words);
    strings_add_each(command.environment, "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR",
                     "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_LFS_SKIP_SMUDGE=1");
    strings_add(command.environment, "GIT_INDEX_FILE=%s", index);
    const char *output = output_of(&command, may_fail);
    return output ? chomped(output) : NULL;
}

#define GIT(within, index, ...) git(within, index, (const char *[]){__VA_ARGS__, NULL}, false)
#define TRY_GIT(within, index, ...) git(within, index, (const char *[]){__VA_ARGS__, NULL}, true)

// A partial clone lacks some files of an old tree. They are added to `absent`, by where they would
// lie today, and left out of the index.
static void leave_out_absent(const char *top, const char *index, const char *id, char **entries,
                             GPtrArray *absent) {
    const char *objects =
        GIT(top, index, "rev-list", "--objects", "--missing=print", "--quiet", id);
    for (char **entry = entries; *objects && *entry; entry++) {
        g_auto(GStrv) fields = g_strsplit_set(*entry, " \t", 4); // mode, id, stage and path
        if (!strstr(objects, fields[1]))
            continue;
        strings_add_each(absent, path_of(top, fields[3]));
        GIT(top, index, "update-index", "--force-remove", "--", fields[3]);
    }
}

// A submodule's files are not in the tree, so it is checked out at the commit that the tree names.
static void check_out(const char *top, const char *revision, const char *tree, GPtrArray *absent) {
    const char *index = joined(tree, ".index");
    const char *wanted = joined(revision, "^{tree}");
    const char *id = TRY_GIT(top, index, "rev-parse", "--verify", "--end-of-options", wanted);
    if (!id)
        bad_input("--against: %s has no revision '%s'. In a shallow or a partial clone, "
                  "fetch it first.",
                  top, revision);
    GIT(top, index, "read-tree", id);
    g_auto(GStrv) entries = g_strsplit(GIT(top, index, "ls-files", "--stage"), "\n", -1);
    leave_out_absent(top, index, id, entries, absent);
    const char *prefix = formatted("--prefix=%s/", tree);
    GIT(top, index, "checkout-index", "--all", "--force", prefix);
    for (char **entry = entries; *entry; entry++) {
        g_auto(GStrv) fields = g_strsplit_set(*entry, " \t", 4);
        const char *inner_top = path_of(top, fields[3]);
        if (strcmp(fields[0], "160000") == 0 && has_entry(inner_top, ".git"))
            check_out(inner_top, fields[1], path_of(tree, fields[3]), absent);
    }
}

// The revision is one of the repository that the user stands in, even for a file in its submodule.
static const char *top_of_repository(const struct source *source, const char *here) {
    const char *top = TRY_GIT(folder_of(source->path), "", "rev-parse", "--show-toplevel");
    while (top && !is_within(here, top)) {
        const char *outer = TRY_GIT(top, "", "rev-parse", "--show-superproject-working-tree");
        if (!outer || !*outer)
            break;
        top = outer;
    }
    return top;
}

// A word of the solver's, with any path that leads into the repository from outside it, by links or
// not, turned into the old tree.
static const char *word_for_base(const char *word, const char *top, const char *root) {
    const char *flag = first_match("^(-[IL]|-i[a-z]+|@|)", word);
    const char *path = word + strlen(flag);
    for (const char *end = path; *path != '-' && *end;) {
        end = strchrnul(end + 1, '/');
        const char *start = formatted("%.*s", (int)(end - path), path);
        const char *real = real_path(start);
        if (*path != '/' && is_within(absolute_path(start), top))
            break;
        if (real && is_within(real, top))
            return joined(flag, root, real, end);
    }
    return word;
}

static const char *words_for_base(const GPtrArray *words, const char *top, const char *root) {
    GString *text = g_string_new("");
    FOR_EACH (const char *, word, words)
        g_string_append_printf(text, "%s ",
                               interned(g_shell_quote(word_for_base(word, top, root))));
    return text_of(text);
}

// Someone else's headers are the same for both builds, and -isystem says which those are.
static bool is_foreign_header(const char *path, const char *words, const char *top) {
    g_autoptr(GPtrArray) flags = strings_new();
    add_words(flags, words);
    bool is_foreign = is_within(path, "/usr/local/include");
    for (guint i = 0; i < flags->len; i++) {
        const char *flag = flags->pdata[i];
        if (!g_str_has_prefix(flag, "-isystem"))
            continue;
        const char *folder = flag + strlen("-isystem");
        const char *real = real_path(*folder || i + 1 == flags->len ? folder : flags->pdata[i + 1]);
        is_foreign |= real && is_within(path, real);
    }
    return is_foreign && !is_within(path, top);
}

// If the base read a file of today's, a change in that file would be timed against itself.
static void check_all_of_revision(const struct source *base, const char *top, const char *root,
                                  const char *revision) {
    const char *words = joined(base->given, base->cflags);
    const char *adapters = home_data(ADAPTERS_FOLDER);
    FOR_EACH (const char *, path, base->inputs) {
        if (!is_within(path, root) && !is_within(path, adapters) &&
            (strings_have(base->built_elsewhere, path) || !is_foreign_header(path, words, top)))
            bad_input("--against: %s reads %s, which git does not have as it was at %s. "
                      "Build the old solver yourself, and give both: --solver old=... "
                      "--solver new=... Give headers that are not yours with -isystem.",
                      base->name, path, revision);
    }
}

static const struct error *partial_clone_error(const char *path, const char *revision) {
    return broken_error(
        "--against: this partial clone lacks %s as it was at %s, and twinsolve fetches "
        "nothing. To fetch what has changed since, run: git diff --stat %s",
        path, revision, revision);
}

struct old_tree {
    const char *solver, *revision;
    GPtrArray *absent; // files that a partial clone lacks
};

static void blame_revision(void *context, struct error *error) {
    const struct old_tree *old = context;
    if (old->absent->len > 0)
        *error = *partial_clone_error("some files", old->revision);
    else
        error->message = formatted("%s cannot be built as it was at %s: %s", old->solver,
                                   old->revision, error->message);
}

struct source *source_at_revision(const struct source *source, const char *revision,
                                  struct build_settings *settings) {
    if (source->files->len == 0)
        bad_input("--against rebuilds only C and C++. Build the old library yourself, and give "
                  "both: --solver old=FILE --solver new=%s",
                  source->path);
    const char *here = real_path(".");
    const char *top = top_of_repository(source, here);
    if (!top)
        bad_input("--against needs git, and a repository that holds %s", source->path);
    const char *root = path_of(settings->folder, "base");
    g_autoptr(GPtrArray) absent = strings_new();
    make_folders(path_of(root, top));
    check_out(top, revision, path_of(root, top), absent);
    make_folders(path_of(root, here));
    FOR_EACH (const char *, path, absent)
        if (strings_have(source->inputs, path))
            fail_with(partial_clone_error(path, revision));

    struct source *base;
    {
        struct old_tree old = {source->name, revision, absent};
        ON_FAILURE(blame_revision, &old);
        g_autoptr(GPtrArray) cflags = strings_new();
        add_words(cflags, settings->cflags);
        base = source_new(words_for_base(source->spelling, top, root), path_of(root, here));
        base->name = joined(source->name, BASE_SUFFIX);
        base->cflags = words_for_base(cflags, top, root);
        base->successor = source;
        source_build(base, 0, settings);
    }
    check_all_of_revision(base, top, root, revision);
    return base;
}
