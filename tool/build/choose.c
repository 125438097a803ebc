// From the user's options to the solvers of each puzzle.
#include "tool/build/selection.h"

static bool has_solver(const GPtrArray *solvers, const char *name) {
    FOR_EACH (const struct selected *, solver, solvers)
        if (strcmp(solver->name, name) == 0)
            return true;
    return false;
}

static void add(struct selection *selection, const char *name, enum solver_kind kind,
                struct source *source) {
    g_ptr_array_add(selection->solvers, NEW(struct selected, intern(name), kind, source));
}

void selection_add(struct selection *selection, const char *name) {
    struct solver solver;
    GPtrArray *skipped = selection->choice->skipped;
    const char *key = joined(selection->puzzle->name, "/", name);
    if (!solver_find(selection->puzzle, name, &solver, NULL) ||
        has_solver(selection->solvers, name) || strings_have(skipped, key))
        return;
    selection->mutant = NULL; // which is no longer alone
    if (kernel_lacks(&solver.code, cpu_features()))
        strings_add_each(skipped, key);
    else
        add(selection, name, solver.kind, NULL);
}

static bool is_taken(const struct choice *choice, const char *name) {
    struct solver solver;
    FOR_EACH (const struct selection *, selection, choice->selections) {
        for (int i = 0; solver_at(selection->puzzle, i, &solver); i++)
            if (solver.kind <= BASELINE && strcmp(solver.name, name) == 0)
                return true;
        if (has_solver(selection->solvers, name))
            return true;
    }
    return strcmp(name, "fast") == 0;
}

// Takes the source, and builds it unless it is a base. It gets a number if another solver has its
// name, as in old/a.c and new/a.c.
static void choose_source(struct choice *choice, struct source *source, unsigned variants) {
    g_ptr_array_add(choice->sources, source);
    const char *bare = source->name;
    for (int number = 2; !source->successor && is_taken(choice, source->name); number++)
        source->name = formatted("%s-%d", bare, number);
    if (!source->successor)
        source_build(source, variants, &choice->settings);
    check_source_serves(source, choice->settings.named);
    FOR_EACH (struct selection *, selection, choice->selections)
        if (source_serves(source, choice->settings.named, selection->puzzle))
            add(selection, source->name, EXTERNAL_SOLVER, source);
}

static void choose_name(struct choice *choice, const char *name, bool is_mutant) {
    const struct puzzle *only = choice->settings.named;
    bool is_known = false;
    FOR_EACH (struct selection *, selection, choice->selections) {
        struct solver solver;
        if ((only && only != selection->puzzle) || g_str_has_suffix(name, ".so") ||
            !solver_find(selection->puzzle, name, &solver, NULL) || solver.limits[COUNT] == NEVER ||
            solver.kind == EMULATED_KERNEL || (is_mutant && solver.kind < PLANTED_BUG))
            continue;
        is_known = true;
        selection_add(selection, name);
    }
    const char *advice = is_mutant ? "; 'twinsolve mutants --list' names them all"
                                   : ". Give a C or C++ file, a library, fast, ref, a kernel such "
                                     "as packed, or a planted bug from 'twinsolve mutants --list'. "
                                     "For a whole program, use judge.";
    if (!is_known)
        bad_input("%s%sno %s is named '%s'%s", only ? only->name : "", only ? ": " : "",
                  is_mutant ? "planted bug" : "solver", name, advice);
}

static void choose_kernels(struct selection *selection) {
    for (const struct kernel *const *kernel = selection->puzzle->library->kernels; *kernel;
         kernel++)
        selection_add(selection, (*kernel)->name);
}

static void choose_all(struct choice *choice, const struct solver_options *options) {
    if (options->mutant)
        choose_name(choice, options->mutant, true);
    FOR_EACH (const char *, given, options->solvers)
        if (is_solver_name(given))
            choose_name(choice, given, false);
        else
            choose_source(choice, source_new(given, NULL), options->variants);
    guint count = choice->sources->len;
    if (options->against && count == 0)
        bad_input("--against needs a --solver that is built from source");
    for (guint i = 0; options->against && i < count; i++)
        choose_source(
            choice,
            source_at_revision(choice->sources->pdata[i], options->against, &choice->settings), 0);
    FOR_EACH (struct selection *, selection, choice->selections)
        if (!choice->is_chosen && (!options->puzzle || options->puzzle == selection->puzzle))
            choose_kernels(selection);
}

static void emulate_skipped(struct choice *choice, bool emulates) {
    const char *module = home_target("emulated.so");
    emulates = emulates && choice->skipped->len > 0 && !why_not_current(module);
    for (guint i = 0; i < choice->skipped->len; i++) {
        const char *kernel = base_name(choice->skipped->pdata[i]);
        const char *name = joined(kernel, EMULATED_SUFFIX);
        const struct puzzle *puzzle = puzzle_named(folder_of(choice->skipped->pdata[i]));
        if (emulates)
            add(selection_for(choice, puzzle), name, EMULATED_KERNEL, NULL);
        else if (choice->is_chosen)
            bad_input(
                "the kernel \"%s\" needs %s, which this CPU lacks; only replay can emulate it",
                kernel,
                kernel_lacks(kernel_named(puzzle->library->kernels, kernel), cpu_features()));
    }
}

// So that a mistake in TWINSOLVE_KERNEL is said at once, and by every command.
static void check_dispatch(const struct solver_options *options) {
    char cause[160];
    if (options->solvers && options->solvers->len == 1 &&
        !strcmp(options->solvers->pdata[0], "ref"))
        return;
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(options->puzzle))
        if (!choose_kernel(puzzle->library, "fast", cause, sizeof cause))
            bad_input("%s", cause);
}

// See struct selection. The external solvers may be left out of account.
static const char *sole_mutant(const struct choice *choice, bool counts_sources) {
    const char *name = NULL;
    FOR_EACH (const struct selection *, selection, choice->selections)
        FOR_EACH (const struct selected *, solver, selection->solvers) {
            if (solver->source && !counts_sources)
                continue;
            if ((solver->kind != PLANTED_BUG && solver->kind != INJECTED_FAULT) ||
                (name && strcmp(name, solver->name) != 0))
                return NULL;
            name = solver->name;
        }
    return name;
}

struct selection *selection_part_new(const struct selection *whole, struct source *source) {
    struct selection *part = lasting(
        NEW(struct selection, whole->choice, whole->puzzle, g_ptr_array_new(), g_ptr_array_new(),
            .mutant = source ? NULL : sole_mutant(whole->choice, false)));
    if (source)
        g_ptr_array_add(part->sources, source);
    FOR_EACH (struct selected *, solver, whole->solvers)
        if (solver->source == source)
            g_ptr_array_add(part->solvers, solver);
    return part;
}

static void add_part(struct choice *choice, struct selection *whole, struct source *source,
                     bool needs_sanitizers) {
    struct selection *part = selection_part_new(whole, source);
    if (part->solvers->len == 0)
        return;
    if (needs_sanitizers && selection_sanitized_variant(part) == CC_SANITIZED) {
        if (source)
            source_build_with_cc_sanitizers(source, &choice->settings);
        build_rules_with_cc_sanitizers();
    }
    g_ptr_array_add(whole->parts, part);
}

struct choice *choice_new(const struct solver_options *options) {
    struct choice *choice =
        lasting(NEW(struct choice, .selections = g_ptr_array_new(), .skipped = strings_new(),
                    .sources = g_ptr_array_new(), .rules = rules_file(),
                    .is_chosen = options->mutant || (options->solvers && options->solvers->len > 0),
                    .settings = {.cflags = options->cflags ? options->cflags->str : "",
                                 .has_msan = g_strcmp0(options->sanitizer, "memory") == 0,
                                 .named = options->puzzle}));
    FOR_EACH_PUZZLE (puzzle, puzzles_beside(options->puzzle))
        g_ptr_array_add(choice->selections, NEW(struct selection, choice, puzzle, g_ptr_array_new(),
                                                choice->sources, .parts = g_ptr_array_new()));

    struct build_settings *settings = &choice->settings;
    if (options->sanitizer && !settings->has_msan && strcmp(options->sanitizer, "address") != 0)
        bad_input("--sanitizer must be address or memory, not '%s'", options->sanitizer);
    check_dispatch(options);
    choose_all(choice, options);
    emulate_skipped(choice, options->emulates);
    if (*settings->cflags && choice->sources->len == 0 && !choice->rules)
        bad_input("--cflags needs a --solver that is a file");
    FOR_EACH (const struct selection *, selection, choice->selections)
        if (selection->solvers->len > SOLVERS_MAX - 4)
            bad_input("at most %d solvers can be checked at once", SOLVERS_MAX - 4);
    if (options->problem && options->problem->limit != NO_LIMIT && choice->sources->len > 0)
        choice->problem = options->problem;
    if (settings->has_msan)
        choice->memory_folder = build_with_memory_sanitizer(settings);
    FOR_EACH (struct selection *, selection, choice->selections) {
        selection->mutant = sole_mutant(choice, true);
        add_part(choice, selection, NULL, options->needs_sanitizers);
        FOR_EACH (struct source *, source, choice->sources)
            add_part(choice, selection, source, options->needs_sanitizers);
    }
    return choice;
}
