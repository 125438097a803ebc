// From the user's options to a subject.
#include "tool/checking/subject.h"

static void choice_free(void *data) {
    struct choice *choice = data;
    source_free(choice->source);
    g_free(choice->name);
    g_free(choice);
}

static struct choice *choice_named(const struct subject *subject, const char *name) {
    for (guint i = 0; i < subject->choices->len; i++)
        if (strcmp(((struct choice *)subject->choices->pdata[i])->name, name) == 0)
            return subject->choices->pdata[i];
    return NULL;
}

static bool is_built_in(const char *name) {
    struct solver solver;
    for (const struct puzzle *const *puzzle = puzzles; *puzzle; puzzle++)
        for (int i = 0; solver_at(*puzzle, i, &solver); i++)
            if (solver.kind <= BASELINE && strcmp(solver.name, name) == 0)
                return true;
    return strcmp(name, "fast") == 0;
}

// A file's name less its suffix, with a number if another solver has that name, as in old/a.c and
// new/a.c.
static char *name_of_file(const struct subject *subject, const char *path) {
    g_autofree char *bare = g_strdelimit(with_suffix(base_name(path), ""), "\n", ' ');
    char *name = g_strdup(*bare ? bare : "solver");
    for (int number = 2; choice_named(subject, name) || is_built_in(name); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", bare, number);
    }
    return name;
}

static bool make_own_folder(struct subject *subject, GError **error) {
    if (!subject->folder)
        subject->settings.folder = subject->folder = make_temporary_folder(error);
    return subject->folder;
}

static bool choose_file(struct subject *subject, const char *path, unsigned variants,
                        GError **error) {
    struct choice *choice = g_new(struct choice, 1);
    *choice = (struct choice){.name = name_of_file(subject, path), .kind = OUTSIDE_SOLVER};
    choice->source = source_new(path, choice->name);
    g_ptr_array_add(subject->choices, choice);
    if (!make_own_folder(subject, error))
        return false;
    source_build(choice->source, variants | 1 << PLAIN, &subject->settings);
    return subject_has_variant(subject, PLAIN, error) &&
           source_find_puzzles(choice->source, subject->settings.named, choice->serves, error);
}

static bool choose_name(struct subject *subject, const char *name, bool is_mutant, GError **error) {
    const struct puzzle *only = subject->settings.named;
    struct choice choice = {0};
    bool is_known = false;
    for (int p = 0; p < PUZZLE_COUNT; p++) {
        struct solver solver;
        bool is_found = !g_str_has_suffix(name, ".so") && (!only || only == puzzles[p]) &&
                        solver_find(puzzles[p], name, &solver, NULL, 0);
        choice.serves[p] = is_found && solver.counts != NEVER && solver.kind != EMULATED_KERNEL &&
                           (!is_mutant || solver.kind >= PLANTED_BUG);
        choice.kind = choice.serves[p] ? solver.kind : choice.kind;
        is_known |= choice.serves[p];
    }
    if (!is_known && is_mutant)
        return bad_input(
            error, "%s%sno planted bug is named '%s'; 'twinsolve mutants --list' names them all",
            only ? only->name : "", only ? ": " : "", name);
    if (!is_known)
        return bad_input(error,
                         "%s%sno solver is named '%s'. Give a .c, .cc or .cpp file, fast, ref, a "
                         "kernel such as packed, or a planted bug from 'twinsolve mutants --list'. "
                         "For a whole program in any language, use judge.",
                         only ? only->name : "", only ? ": " : "", name);
    if (!choice_named(subject, name)) {
        choice.name = g_strdup(name);
        g_ptr_array_add(subject->choices, g_memdup2(&choice, sizeof choice));
    }
    return true;
}

static bool choose_sanitizer(struct subject *subject, const char *name, GError **error) {
    if (name && strcmp(name, "memory") == 0)
        subject->settings.sanitizer = MEMORY_SANITIZER;
    else if (name && strcmp(name, "address") != 0)
        return bad_input(error, "--sanitizer must be address or memory, not '%s'", name);
    return true;
}

// So that a mistake in TWINSOLVE_KERNEL is said at once, and by every command.
static bool can_dispatch(GError **error) {
    char cause[160];
    for (int p = 0; p < PUZZLE_COUNT; p++)
        if (!choose_kernel(puzzles[p]->library, "fast", cause, sizeof cause))
            return bad_input(error, "%s", cause);
    return true;
}

struct subject *subject_new(const struct solver_options *options, const struct puzzle *only,
                            unsigned variants, GError **error) {
    g_autoptr(Subject) subject = g_new(struct subject, 1);
    *subject = (struct subject){.choices = g_ptr_array_new_with_free_func(choice_free),
                                .settings = {.cflags = options->cflags, .named = only}};
    bool is_ref_alone = options->solvers && options->solvers->len == 1 &&
                        strcmp(options->solvers->pdata[0], "ref") == 0;
    bool ok = choose_sanitizer(subject, options->sanitizer, error) &&
              (is_ref_alone || can_dispatch(error)) &&
              (!options->mutant || choose_name(subject, options->mutant, true, error));
    for (guint i = 0; ok && options->solvers && i < options->solvers->len; i++) {
        const char *given = options->solvers->pdata[i];
        ok = is_source_name(given) ? choose_file(subject, given, variants, error)
                                   : choose_name(subject, given, false, error);
    }
    if (ok && options->cflags && *options->cflags && !subject_has_sources(subject))
        ok = bad_input(error, "--cflags needs a --solver that is a file");
    if (ok && subject->settings.sanitizer == MEMORY_SANITIZER) {
        subject->memory_folder = make_own_folder(subject, error)
                                     ? build_with_memory_sanitizer(subject->folder, error)
                                     : NULL;
        ok = subject->memory_folder;
    }
    return ok ? g_steal_pointer(&subject) : NULL;
}

void subject_free(struct subject *subject) {
    if (!subject)
        return;
    if (subject->folder)
        remove_tree(subject->folder);
    g_ptr_array_unref(subject->choices);
    g_free(subject->folder);
    g_free(subject->memory_folder);
    g_free(subject);
}
