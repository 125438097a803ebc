// What commands ask of a selection. choose.c makes one.
#include "tool/build/selection.h"

#include "fuzz/driver/source_id.h"
#include "fuzz/engine/counters.h"
#include "tool/base/text.h"

guint solvers_that_take(const struct selection *selection, const ts_board *board) {
    const GPtrArray *solvers = solvers_for(selection, puzzle_of(board));
    guint count = 0;
    for (guint i = 0; i < solvers->len; i++)
        count += kind_takes(selected_at(solvers, i)->kind, board);
    return count;
}

bool any_may_keep_counters(const struct selection *selection, const struct puzzle *puzzle) {
    const GPtrArray *solvers = solvers_for(selection, puzzle);
    bool any = false;
    for (guint i = 0; i < solvers->len; i++)
        any |= may_keep_counters(selected_at(solvers, i)->kind, puzzle);
    return any;
}

bool selection_has_variant(const struct selection *selection, enum variant variant,
                           GError **error) {
    for (guint i = 0; i < selection->sources->len; i++)
        if (!source_has_variant(selection->sources->pdata[i], variant, error))
            return false;
    // The rules' plain build will do beside a solver, unless MemorySanitizer would misread it.
    bool needs_rules = rules_file() && variant != COVERAGE &&
                       (selection->sources->len == 0 || selection->memory_folder);
    return !needs_rules || source_has_variant(rules_file(), variant, error);
}

enum variant selection_sanitized_variant(const struct selection *part) {
    enum variant usual = sanitized_variant();
    g_autofree char *name = g_strconcat("driver-", variant_name(usual), NULL);
    g_autofree char *driver = selection_built_file(part, name);
    // The kernels are a part of the driver, so no other compiler can stand in for theirs.
    bool has_no_other = part->memory_folder || (part->sources->len == 0 && !rules_file());
    return has_no_other || (path_exists(driver) && selection_has_variant(part, usual, NULL))
               ? usual
               : CC_SANITIZED;
}

char *selection_built_file(const struct selection *selection, const char *name) {
    return selection->memory_folder ? g_build_filename(selection->memory_folder, name, NULL)
                                    : home_target(name);
}

// Under ASan an emulated call takes too long for an engine, so only a driver has that build.
static char *emulated_module(const struct selection *selection, enum variant variant,
                             bool is_driver) {
    if (variant == COVERAGE || (variant != PLAIN && selection->memory_folder))
        return NULL;
    g_autofree char *sanitized = home_target("emulated-sanitized.so");
    bool is_sanitized = variant != PLAIN && is_driver && is_current_build(sanitized, NULL);
    return is_sanitized ? g_steal_pointer(&sanitized) : home_target("emulated.so");
}

void selection_set_environment(const struct selection *selection, const struct puzzle *puzzle,
                               enum variant variant, bool is_driver, struct command *command) {
    g_autofree char *module =
        selection->skipped->len ? emulated_module(selection, variant, is_driver) : NULL;
    g_autoptr(GPtrArray) choices = strings_new();
    const GPtrArray *solvers = solvers_for(selection, puzzle);
    for (guint i = 0; i < solvers->len; i++) {
        const struct selected *solver = selected_at(solvers, i);
        if (module || solver->kind != EMULATED_KERNEL)
            strings_add(choices, "%s",
                        solver->source ? solver->source->modules[variant] : solver->name);
    }
    g_autofree char *lines = strings_join(choices, "\n");
    GPtrArray *environment = command->environment;
    strings_add_each(environment, ENV_PENDING, ENV_KEEP_GOING, ENV_LIMIT, ENV_LIBRARIES);
    if (source_of_part(selection) && source_of_part(selection)->built_elsewhere->len > 0)
        strings_add(environment, ENV_LIBRARIES "=1");
    set_rules_environment(variant, command);
    strings_add(environment, ENV_SOLVER "=%s", lines);
    if (module)
        strings_add(environment, ENV_EMULATED "=%s", module);
    if (selection->problem)
        strings_add(environment, ENV_LIMIT "=%d", selection->problem->limit);
}

const char *selection_mutant(const struct selection *selection) {
    const char *name = NULL;
    for (int p = 0; puzzles[p]; p++)
        for (guint i = 0; i < selection->solvers[p]->len; i++) {
            const struct selected *solver = selected_at(selection->solvers[p], i);
            if ((solver->kind != PLANTED_BUG && solver->kind != INJECTED_FAULT) ||
                (name && strcmp(name, solver->name) != 0))
                return NULL;
            name = solver->name;
        }
    return g_intern_string(name);
}

// Frees the text.
static const char *interned(GString *text) {
    g_autofree char *bytes = g_string_free(text, false);
    return g_intern_string(bytes);
}

const char *selection_label(const struct selection *selection, const struct puzzle *puzzle) {
    if (!selection->is_chosen || selection_mutant(selection))
        return NULL;
    GString *label = g_string_new("");
    const GPtrArray *solvers = solvers_for(selection, puzzle);
    for (guint i = 0; i < solvers->len; i++) {
        g_autofree char *name = g_utf8_make_valid(selected_at(solvers, i)->name, -1);
        g_string_append_printf(label, "%s%s", i ? ", " : "", name);
    }
    return interned(label);
}

static void append_flag(GString *flags, const char *flag, const char *value) {
    append_shell_word(flags, flag);
    append_shell_word(flags, value);
}

const char *selection_flags(const struct selection *selection, const struct puzzle *puzzle) {
    GString *flags = g_string_new("");
    const GPtrArray *solvers = solvers_for(selection, puzzle);
    bool has_sources = false;
    for (guint i = 0; i < solvers->len && selection->is_chosen; i++) {
        const struct selected *solver = selected_at(solvers, i);
        size_t suffix = solver->kind == EMULATED_KERNEL ? strlen(EMULATED_SUFFIX) : 0;
        g_autofree char *name = g_strndup(solver->name, strlen(solver->name) - suffix);
        // The literal search is only ever there to be timed, and a base is gone with this command.
        if (strcmp(name, "literal") != 0 && !(solver->source && solver->source->folder))
            append_flag(flags, selection_mutant(selection) ? "--mutant" : "--solver",
                        solver->source ? solver->source->given : name);
        has_sources |= solver->source != NULL;
    }
    if ((has_sources || puzzle->file) && *selection->settings.cflags)
        append_flag(flags, "--cflags", selection->settings.cflags);
    if (selection->memory_folder)
        append_flag(flags, "--sanitizer", "memory");
    if (puzzle->file)
        append_flag(flags, "--problem", puzzle->file);
    else if (selection->problem || (has_sources && must_be_named(puzzle)))
        append_flag(flags, "--problem",
                    selection->problem ? selection->problem->name : puzzle->name);
    return interned(flags);
}

const char *selection_build_id(const struct selection *selection, const struct puzzle *puzzle) {
    GString *id = g_string_new(source_id());
    const GPtrArray *solvers = solvers_for(selection, puzzle);
    for (guint i = 0; i < solvers->len; i++)
        if (selected_at(solvers, i)->source)
            g_string_append_printf(id, "+%.12s", selected_at(solvers, i)->source->hash);
    if (selection->problem)
        g_string_append_printf(id, "+limit-%d", selection->problem->limit);
    return interned(id);
}

// By their paths from the current folder, where they lie under it.
static char *names_built_elsewhere(const struct source *source) {
    g_autofree char *here = realpath(".", NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < source->built_elsewhere->len; i++) {
        char *path = source->built_elsewhere->pdata[i];
        g_ptr_array_add(names, here && is_within(path, here) ? path + strlen(here) + 1 : path);
    }
    return strings_join(names, ", ");
}

json_t *selection_describe_sources(const struct selection *selection) {
    json_t *sources = json_array();
    const char *cflags = selection->settings.cflags;
    for (guint i = 0; i < selection->sources->len; i++) {
        const struct source *source = selection->sources->pdata[i];
        g_autofree char *prebuilt = names_built_elsewhere(source);
        json_array_append_new(
            sources, json_pack("{so so ss so ss so so*}", "solver", json_of_text(source->name),
                               "path", json_of_text(source->path), "sha256", source->sha256,
                               "cflags", json_of_text(*cflags ? cflags : NULL), "build",
                               source->hash, "arguments", json_of_text(source->given),
                               "built_elsewhere", *prebuilt ? json_of_text(prebuilt) : NULL));
    }
    return sources;
}
