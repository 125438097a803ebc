// What commands ask of a selection. choose.c makes one.
#include "tool/build/selection.h"
#include "fuzz/driver/source_id.h"
#include "fuzz/engine/counters.h"

guint solvers_that_take(const struct selection *selection, const ts_board *board) {
    guint count = 0;
    FOR_EACH (const struct selected *, solver, selection->solvers)
        count += kind_takes(solver->kind, board);
    return count;
}

bool any_may_keep_counters(const struct selection *selection) {
    bool any = false;
    FOR_EACH (const struct selected *, solver, selection->solvers)
        any |= may_keep_counters(solver->kind, selection->puzzle);
    return any;
}

const struct error *why_no_variant(const struct selection *selection, enum variant variant) {
    FOR_EACH (const struct source *, source, selection->sources)
        if (source->failures[variant])
            return source->failures[variant];
    // The rules' plain build will do beside a solver, unless MemorySanitizer would misread it.
    const struct source *rules = selection->choice->rules;
    bool needs_rules = rules && variant != COVERAGE &&
                       (selection->sources->len == 0 || selection->choice->memory_folder);
    return needs_rules ? rules->failures[variant] : NULL;
}

enum variant selection_sanitized_variant(const struct selection *part) {
    const char *driver = built_file(part->choice, "driver-sanitized");
    // The kernels are a part of the driver, so no other compiler can stand in for theirs.
    bool has_no_other =
        part->choice->memory_folder || (part->sources->len == 0 && !part->choice->rules);
    return has_no_other || (path_exists(driver) && !why_no_variant(part, SANITIZED)) ? SANITIZED
                                                                                     : CC_SANITIZED;
}

const char *built_file(const struct choice *choice, const char *name) {
    return choice->memory_folder ? path_of(choice->memory_folder, name) : home_target(name);
}

// Under ASan an emulated call takes too long for an engine, so only a driver has that build.
static const char *emulated_module(const struct selection *selection, enum variant variant,
                                   bool is_driver) {
    if (variant == COVERAGE || (variant != PLAIN && selection->choice->memory_folder))
        return NULL;
    const char *sanitized = home_target("emulated-sanitized.so");
    bool is_sanitized = variant != PLAIN && is_driver && !why_not_current(sanitized);
    return is_sanitized ? sanitized : home_target("emulated.so");
}

void selection_set_environment(const struct selection *selection, enum variant variant,
                               bool is_driver, struct command *command) {
    bool may_emulate = !source_of_part(selection) && selection->choice->skipped->len > 0;
    const char *module = may_emulate ? emulated_module(selection, variant, is_driver) : NULL;
    g_autoptr(GPtrArray) choices = strings_new();
    FOR_EACH (const struct selected *, solver, selection->solvers)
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
    if (selection->choice->problem)
        strings_add(environment, ENV_LIMIT "=%d", selection->choice->problem->limit);
}

const char *selection_label(const struct selection *selection) {
    if (!selection->choice->is_chosen || selection->mutant)
        return NULL;
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (const struct selected *, solver, selection->solvers)
        strings_add_each(names, solver->name);
    return valid_text(strings_join(names, ", "));
}

static void append_flag(GString *flags, const char *flag, const char *value) {
    append_shell_word(flags, flag);
    append_shell_word(flags, value);
}

const char *selection_flags(const struct selection *selection) {
    GString *flags = g_string_new("");
    const struct puzzle *puzzle = selection->puzzle;
    bool has_sources = false;
    FOR_EACH_WHILE (const struct selected *, solver, selection->solvers,
                    selection->choice->is_chosen) {
        size_t suffix = solver->kind == EMULATED_KERNEL ? strlen(EMULATED_SUFFIX) : 0;
        const char *name = interned(g_strndup(solver->name, strlen(solver->name) - suffix));
        // The literal search is only ever there to be timed, and a base is gone with this command.
        if (strcmp(name, "literal") != 0 && !(solver->source && solver->source->folder))
            append_flag(flags, selection->mutant ? "--mutant" : "--solver",
                        solver->source ? solver->source->given : name);
        has_sources |= solver->source != NULL;
    }
    if ((has_sources || puzzle->file) && *selection->choice->settings.cflags)
        append_flag(flags, "--cflags", selection->choice->settings.cflags);
    if (selection->choice->memory_folder)
        append_flag(flags, "--sanitizer", "memory");
    if (puzzle->file)
        append_flag(flags, "--problem", puzzle->file);
    else if (selection->choice->problem || (has_sources && must_be_named(puzzle)))
        append_flag(flags, "--problem",
                    selection->choice->problem ? selection->choice->problem->name : puzzle->name);
    return text_of(flags);
}

const char *selection_build_id(const struct selection *selection) {
    GString *id = g_string_new(source_id());
    FOR_EACH (const struct selected *, solver, selection->solvers)
        if (solver->source)
            g_string_append_printf(id, "+%.12s", solver->source->hash);
    if (selection->choice->problem)
        g_string_append_printf(id, "+limit-%d", selection->choice->problem->limit);
    return text_of(id);
}

// By their paths from the current folder, where they lie under it.
static const char *names_built_elsewhere(const struct source *source) {
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (const char *, path, source->built_elsewhere)
        strings_add_each(names, path_from(path, real_path(".")));
    return strings_join(names, ", ");
}

json_t *describe_sources(const struct choice *choice) {
    json_t *sources = json_array();
    const char *cflags = choice->settings.cflags;
    FOR_EACH (const struct source *, source, choice->sources) {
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
