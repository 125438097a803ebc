// From the user's options to a selection.
#include "tool/build/selection.h"

static bool has_solver(const GPtrArray *solvers, const char *name) {
    FOR_EACH (const struct selected *, solver, solvers)
        if (strcmp(solver->name, name) == 0)
            return true;
    return false;
}

static void add(GPtrArray *solvers, const char *name, enum solver_kind kind,
                struct source *source) {
    g_ptr_array_add(solvers, NEW(struct selected, intern(name), kind, source));
}

void selection_add(struct selection *selection, const struct puzzle *puzzle, const char *name) {
    struct solver solver;
    const char *key = joined(puzzle->name, "/", name);
    if (!solver_find(puzzle, name, &solver, NULL) ||
        has_solver(solvers_for(selection, puzzle), name) || strings_have(selection->skipped, key))
        return;
    if (kernel_lacks(&solver.code, cpu_features()))
        strings_add_each(selection->skipped, key);
    else
        add(solvers_for(selection, puzzle), name, solver.kind, NULL);
}

static bool is_taken(const struct selection *selection, const char *name) {
    struct solver solver;
    for (int p = 0; puzzles[p]; p++) {
        for (int i = 0; solver_at(puzzles[p], i, &solver); i++)
            if (solver.kind <= BASELINE && strcmp(solver.name, name) == 0)
                return true;
        if (has_solver(selection->solvers[p], name))
            return true;
    }
    return strcmp(name, "fast") == 0;
}

// Takes the source, and builds it unless it is a base. It gets a number if another solver has its
// name, as in old/a.c and new/a.c.
static void choose_source(struct selection *selection, struct source *source, unsigned variants) {
    g_ptr_array_add(selection->sources, source);
    const char *bare = source->name;
    for (int number = 2; !source->successor && is_taken(selection, source->name); number++)
        source->name = formatted("%s-%d", bare, number);
    bool serves[PUZZLE_COUNT] = {false};
    if (!source->successor)
        source_build(source, variants, &selection->settings);
    source_find_puzzles(source, selection->settings.named, serves);
    for (int p = 0; puzzles[p]; p++)
        if (serves[p])
            add(selection->solvers[p], source->name, EXTERNAL_SOLVER, source);
}

static void choose_name(struct selection *selection, const char *name, bool is_mutant) {
    const struct puzzle *only = selection->settings.named;
    bool is_known = false;
    for (int p = 0; puzzles[p]; p++) {
        struct solver solver;
        if ((only && only != puzzles[p]) || g_str_has_suffix(name, ".so") ||
            !solver_find(puzzles[p], name, &solver, NULL) || solver.limits[COUNT] == NEVER ||
            solver.kind == EMULATED_KERNEL || (is_mutant && solver.kind < PLANTED_BUG))
            continue;
        is_known = true;
        selection_add(selection, puzzles[p], name);
    }
    const char *advice = is_mutant ? "; 'twinsolve mutants --list' names them all"
                                   : ". Give a C or C++ file, a library, fast, ref, a kernel such "
                                     "as packed, or a planted bug from 'twinsolve mutants --list'. "
                                     "For a whole program, use judge.";
    if (!is_known)
        bad_input("%s%sno %s is named '%s'%s", only ? only->name : "", only ? ": " : "",
                  is_mutant ? "planted bug" : "solver", name, advice);
}

static void choose_all(struct selection *selection, const struct solver_options *options) {
    if (options->mutant)
        choose_name(selection, options->mutant, true);
    FOR_EACH (const char *, given, options->solvers)
        if (is_solver_name(given))
            choose_name(selection, given, false);
        else
            choose_source(selection, source_new(given, NULL), options->variants);
    guint count = selection->sources->len;
    if (options->against && count == 0)
        bad_input("--against needs a --solver that is built from source");
    for (guint i = 0; options->against && i < count; i++)
        choose_source(selection,
                      source_at_revision(selection->sources->pdata[i], options->against,
                                         &selection->settings),
                      0);
    for (int p = 0; puzzles[p] && !selection->is_chosen; p++)
        for (const struct kernel *const *kernel = puzzles[p]->library->kernels;
             *kernel && (!options->puzzle || options->puzzle == puzzles[p]); kernel++)
            selection_add(selection, puzzles[p], (*kernel)->name);
}

static void emulate_skipped(struct selection *selection, bool emulates) {
    const char *module = home_target("emulated.so");
    emulates = emulates && selection->skipped->len > 0 && !why_not_current(module);
    for (guint i = 0; i < selection->skipped->len; i++) {
        const char *kernel = base_name(selection->skipped->pdata[i]);
        const char *name = joined(kernel, EMULATED_SUFFIX);
        const struct puzzle *puzzle = puzzle_named(folder_of(selection->skipped->pdata[i]));
        if (emulates)
            add(solvers_for(selection, puzzle), name, EMULATED_KERNEL, NULL);
        else if (selection->is_chosen)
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
    for (int p = 0; puzzles[p]; p++)
        if (!choose_kernel(puzzles[p]->library, "fast", cause, sizeof cause))
            bad_input("%s", cause);
}

struct selection *selection_part_new(const struct selection *whole, struct source *source) {
    struct selection *part = lasting(g_memdup2(whole, sizeof *whole));
    part->parts = NULL;
    part->skipped = source ? strings_new() : whole->skipped;
    part->sources = g_ptr_array_new();
    if (source)
        g_ptr_array_add(part->sources, source);
    for (int p = 0; p < PUZZLE_COUNT; p++) {
        part->solvers[p] = g_ptr_array_new();
        FOR_EACH (const struct selected *, solver, whole->solvers[p])
            if (solver->source == source)
                add(part->solvers[p], solver->name, solver->kind, source);
    }
    return part;
}

static void add_part(struct selection *whole, struct source *source, bool needs_sanitizers) {
    struct selection *part = selection_part_new(whole, source);
    bool has_solvers = false;
    for (int p = 0; p < PUZZLE_COUNT; p++)
        has_solvers |= part->solvers[p]->len > 0;
    if (!has_solvers)
        return;
    if (needs_sanitizers && selection_sanitized_variant(part) == CC_SANITIZED) {
        if (source)
            source_build_with_cc_sanitizers(source, &whole->settings);
        build_rules_with_cc_sanitizers();
    }
    g_ptr_array_add(whole->parts, part);
}

struct selection *selection_new(const struct solver_options *options) {
    struct selection *selection =
        lasting(NEW(struct selection, .skipped = strings_new(), .sources = g_ptr_array_new(),
                    .parts = g_ptr_array_new(),
                    .is_chosen = options->mutant || (options->solvers && options->solvers->len > 0),
                    .settings = {.cflags = options->cflags ? options->cflags->str : "",
                                 .has_msan = g_strcmp0(options->sanitizer, "memory") == 0,
                                 .named = options->puzzle}));
    for (int p = 0; p < PUZZLE_COUNT; p++)
        selection->solvers[p] = g_ptr_array_new();

    struct build_settings *settings = &selection->settings;
    if (options->sanitizer && !settings->has_msan && strcmp(options->sanitizer, "address") != 0)
        bad_input("--sanitizer must be address or memory, not '%s'", options->sanitizer);
    check_dispatch(options);
    choose_all(selection, options);
    emulate_skipped(selection, options->emulates);
    if (*settings->cflags && selection->sources->len == 0 && !rules_file())
        bad_input("--cflags needs a --solver that is a file");
    for (int p = 0; puzzles[p]; p++)
        if (selection->solvers[p]->len > SOLVERS_MAX - 4)
            bad_input("at most %d solvers can be checked at once", SOLVERS_MAX - 4);
    if (options->problem && options->problem->limit != NO_LIMIT && selection->sources->len > 0)
        selection->problem = options->problem;
    if (settings->has_msan)
        selection->memory_folder = build_with_memory_sanitizer(settings);
    for (guint i = 0; i <= selection->sources->len; i++)
        add_part(selection, i ? selection->sources->pdata[i - 1] : NULL, options->needs_sanitizers);
    return selection;
}
