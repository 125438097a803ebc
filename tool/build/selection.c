// What commands ask of a selection. choose.c makes one.
#include "tool/build/selection.h"
#include "fuzz/driver/source_id.h"
#include "fuzz/engine/counters.h"

guint solvers_that_take(const struct selection *selection, const ts_board *board) {
    guint count = 0;
    FOR_EACH (const struct selected *, solver, solvers_for(selection, puzzle_of(board)))
        count += kind_takes(solver->kind, board);
    return count;
}

bool any_may_keep_counters(const struct selection *selection, const struct puzzle *puzzle) {
    bool any = false;
    FOR_EACH (const struct selected *, solver, solvers_for(selection, puzzle))
        any |= may_keep_counters(solver->kind, puzzle);
    return any;
}

const struct error *why_no_variant(const struct selection *selection, enum variant variant) {
    FOR_EACH (const struct source *, source, selection->sources)
        if (source->failures[variant])
            return source->failures[variant];
    // The rules' plain build will do beside a solver, unless MemorySanitizer would misread it.
    bool needs_rules = rules_file() && variant != COVERAGE &&
                       (selection->sources->len == 0 || selection->memory_folder);
    return needs_rules ? rules_file()->failures[variant] : NULL;
}

enum variant selection_sanitized_variant(const struct selection *part) {
    const char *driver = selection_built_file(part, "driver-sanitized");
    // The kernels are a part of the driver, so no other compiler can stand in for theirs.
    bool has_no_other = part->memory_folder || (part->sources->len == 0 && !rules_file());
    return has_no_other || (path_exists(driver) && !why_no_variant(part, SANITIZED)) ? SANITIZED
                                                                                     : CC_SANITIZED;
}

const char *selection_built_file(const struct selection *selection, const char *name) {
    return selection->memory_folder ? path_of(selection->memory_folder, name) : home_target(name);
}

// Under ASan an emulated call takes too long for an engine, so only a driver has that build.
static const char *emulated_module(const struct selection *selection, enum variant variant,
                                   bool is_driver) {
    if (variant == COVERAGE || (variant != PLAIN && selection->memory_folder))
        return NULL;
    const char *sanitized = home_target("emulated-sanitized.so");
    bool is_sanitized = variant != PLAIN && is_driver && !why_not_current(sanitized);
    return is_sanitized ? sanitized : home_target("emulated.so");
}

void selection_set_environment(const struct selection *selection, const struct puzzle *puzzle,
                               enum variant variant, bool is_driver, struct command *command) {
    const char *module =
        selection->skipped->len ? emulated_module(selection, variant, is_driver) : NULL;
    g_autoptr(GPtrArray) choices = strings_new();
    FOR_EACH (const struct selected *, solver, solvers_for(selection, puzzle))
        if (module || solver->kind != EMULATED_KERNEL)
            strings_add_each(choices,
                             solver->source ? solver->source->modules[variant] : solver->name);
    GPtrArray *environment = command->environment;
    strings_add_each(environment, ENV_PENDING, ENV_KEEP_GOING, ENV_LIMIT, ENV_LIBRARIES);
    if (source_of_part(selection) && source_of_part(selection)->built_elsewhere->len > 0)
        strings_add(environment, ENV_LIBRARIES "=1");
    set_rules_environment(variant, command);
    strings_add(environment, ENV_SOLVER "=%s", strings_join(choices, "\n"));
    if (module)
        strings_add(environment, ENV_EMULATED "=%s", module);
    if (selection->problem)
        strings_add(environment, ENV_LIMIT "=%d", selection->problem->limit);
}

const char *selection_mutant(const struct selection *selection) {
    const char *name = NULL;
    for (int p = 0; puzzles[p]; p++)
        FOR_EACH (const struct selected *, solver, selection->solvers[p]) {
            if ((solver->kind != PLANTED_BUG && solver->kind != INJECTED_FAULT) ||
                (name && strcmp(name, solver->name) != 0))
                return NULL;
            name = solver->name;
        }
    return name;
}

const char *selection_label(const struct selection *selection, const struct puzzle *puzzle) {
    if (!selection->is_chosen || selection_mutant(selection))
        return NULL;
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (const struct selected *, solver, solvers_for(selection, puzzle))
        strings_add_each(names, solver->name);
    return valid_text(strings_join(names, ", "));
}

static void append_flag(GString *flags, const char *flag, const char *value) {
    append_shell_word(flags, flag);
    append_shell_word(flags, value);
}

const char *selection_flags(const struct selection *selection, const struct puzzle *puzzle) {
    GString *flags = g_string_new("");
    const GPtrArray *solvers = solvers_for(selection, puzzle);
    bool has_sources = false;
    FOR_EACH_WHILE (const struct selected *, solver, solvers, selection->is_chosen) {
        size_t suffix = solver->kind == EMULATED_KERNEL ? strlen(EMULATED_SUFFIX) : 0;
        const char *name = interned(g_strndup(solver->name, strlen(solver->name) - suffix));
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
    return text_of(flags);
}

const char *selection_build_id(const struct selection *selection, const struct puzzle *puzzle) {
    GString *id = g_string_new(source_id());
    FOR_EACH (const struct selected *, solver, solvers_for(selection, puzzle))
        if (solver->source)
            g_string_append_printf(id, "+%.12s", solver->source->hash);
    if (selection->problem)
        g_string_append_printf(id, "+limit-%d", selection->problem->limit);
    return text_of(id);
}

bool selection_has_solvers_of(const struct selection *selection, const struct puzzle *puzzle,
                              const char *id) {
    g_auto(GStrv) own = g_strsplit(selection_build_id(selection, puzzle), "+", -1);
    g_auto(GStrv) stored = g_strsplit(id, "+", -1);
    bool is_same = g_strv_length(own) == g_strv_length(stored);
    int part = 1;
    FOR_EACH_WHILE (const struct selected *, solver, solvers_for(selection, puzzle), is_same)
        if (solver->source)
            is_same = source_is_build(solver->source, stored[part++]);
    return is_same && g_strcmp0(own[part], stored[part]) == 0;
}

// By their paths from the current folder, where they lie under it.
static const char *names_built_elsewhere(const struct source *source) {
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (const char *, path, source->built_elsewhere)
        strings_add_each(names, path_from(path, real_path(".")));
    return strings_join(names, ", ");
}

json_t *selection_describe_sources(const struct selection *selection) {
    json_t *sources = json_array();
    const char *cflags = selection->settings.cflags;
    FOR_EACH (const struct source *, source, selection->sources) {
        const char *prebuilt = names_built_elsewhere(source);
        json_array_append_new(
            sources, json_pack("{so so ss so ss so so*}", "solver", json_of_text(source->name),
                               "path", json_of_text(source->path), "sha256", source->sha256,
                               "cflags", json_of_text(*cflags ? cflags : NULL), "build",
                               source->hash, "arguments", json_of_text(source->given),
                               "built_elsewhere", *prebuilt ? json_of_text(prebuilt) : NULL));
    }
    return sources;
}
