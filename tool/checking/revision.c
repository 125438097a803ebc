// A source as it was at a git revision. The user's repository is only read.
#include "tool/base/files.h"
#include "tool/checking/variants.h"

// What it prints, less the last newline. It works on an index of our own.
static char *git(const char *within, const char *index, const char *const *words, GError **error) {
    AUTO_COMMAND command = command_new();
    strings_add_each(command.arguments, "git", "-C", within, "-c", "core.splitIndex=false", "-c",
                     "core.sparseCheckout=false");
    strings_add_all(command.arguments, words);
    strings_add(command.environment, "GIT_INDEX_FILE=%s", index);
    char *output = output_of(&command, error);
    return output ? g_strchomp(output) : NULL;
}

static bool check_out(const char *top, const char *revision, const char *tree, GError **error) {
    g_autofree char *index = g_strconcat(tree, ".index", NULL);
    g_autofree char *wanted = g_strconcat(revision, "^{tree}", NULL);
    g_autofree char *prefix = g_strdup_printf("--prefix=%s/", tree);
    g_autofree char *id =
        git(top, index, (const char *[]){"rev-parse", "--verify", "--end-of-options", wanted, NULL},
            NULL);
    if (!id)
        return bad_input(error,
                         "--against: %s has no revision '%s'. In a shallow clone, fetch it first.",
                         top, revision);
    g_autofree char *read = git(top, index, (const char *[]){"read-tree", id, NULL}, error);
    g_autofree char *written =
        read ? git(top, index, (const char *[]){"checkout-index", "--all", prefix, NULL}, error)
             : NULL;
    return written;
}

// A submodule's files are not in the tree, so it is checked out at the commit that the tree names.
static bool check_out_all(const char *top, const char *revision, const char *tree, GError **error) {
    g_autofree char *index = g_strconcat(tree, ".index", NULL);
    g_autofree char *entries =
        check_out(top, revision, tree, error)
            ? git(top, index,
                  (const char *[]){"-c", "core.quotePath=false", "ls-files", "--stage", NULL},
                  error)
            : NULL;
    g_auto(GStrv) lines = g_strsplit(entries ? entries : "", "\n", -1);
    for (char **line = lines; *line && !*error; line++) {
        g_auto(GStrv) fields = g_strsplit_set(*line, " \t", 4); // mode, id, stage and path
        g_autofree char *inner_top = g_build_filename(top, fields[3], NULL);
        g_autofree char *inner_tree = g_build_filename(tree, fields[3], NULL);
        if (strcmp(fields[0], "160000") == 0 && has_entry(inner_top, ".git"))
            check_out_all(inner_top, fields[1], inner_tree, error);
    }
    return !*error;
}

struct source *source_at_revision(const struct source *source, const char *revision,
                                  struct build_settings *settings, GError **error) {
    if (source->files->len == 0) {
        bad_input(error,
                  "--against rebuilds only C and C++. Build the old library yourself, and give "
                  "both: --solver old=FILE --solver new=%s",
                  source->path);
        return NULL;
    }
    g_autofree char *beside = g_path_get_dirname(source->path);
    g_autofree char *top =
        git(beside, "", (const char *[]){"rev-parse", "--show-toplevel", NULL}, NULL);
    if (!top) {
        bad_input(error, "--against needs git, and a repository that holds %s", source->path);
        return NULL;
    }
    // The tree lies at its own path under a new root, so that every relative path leads into it.
    g_autofree char *tree = g_build_filename(settings->folder, "base", top, NULL);
    g_autofree char *here = realpath(".", NULL);
    g_autofree char *folder = g_build_filename(settings->folder, "base", here, NULL);
    if ((!path_exists(tree) &&
         !(make_folders(tree, error) && check_out_all(top, revision, tree, error))) ||
        !make_folders(folder, error))
        return NULL;

    g_autoptr(GString) given = g_string_new(source->given);
    g_string_replace(given, top, tree, 0);
    struct source *base = source_new(given->str, folder, error);
    if (!base) {
        g_prefix_error(error, "%s cannot be built as it was at %s: ", source->name, revision);
        return NULL;
    }
    g_free(base->name);
    base->name = g_strconcat(source->name, BASE_SUFFIX, NULL);
    base->repository = g_intern_string(top);
    return base;
}
