// What commands ask of a subject. choose.c makes one.
#include "tool/checking/subject.h"

#include "fuzz/engine/counters.h"
#include "fuzz/source_id.h"
#include "tool/base/home.h"
#include "tool/base/text.h"

// The choices for this puzzle, or for any if it is NULL.
static GPtrArray *choices_for(const struct subject *subject, const struct puzzle *puzzle) {
    GPtrArray *choices = g_ptr_array_new();
    for (guint i = 0; i < subject->choices->len; i++) {
        struct choice *choice = subject->choices->pdata[i];
        if (!puzzle || choice->serves[puzzle_index(puzzle)])
            g_ptr_array_add(choices, choice);
    }
    return choices;
}

static const struct choice *choice_at(const GPtrArray *choices, guint index) {
    return choices->pdata[index];
}

bool subject_covers(const struct subject *subject, const struct puzzle *puzzle) {
    g_autoptr(GPtrArray) choices = choices_for(subject, puzzle);
    const struct puzzle *only = subject->settings.named;
    return (!only || only == puzzle) && (subject->choices->len == 0 || choices->len > 0);
}

bool subject_has_sources(const struct subject *subject) {
    for (guint i = 0; i < subject->choices->len; i++)
        if (choice_at(subject->choices, i)->source)
            return true;
    return false;
}

// How many of the chosen solvers refuse the board, and of how many.
static guint refusals(const struct subject *subject, const ts_board *board, guint *count) {
    *count = subject->choices->len;
    if (*count == 0 || rules_of(board)->is_legal(board))
        return 0;
    g_autoptr(GPtrArray) choices = choices_for(subject, puzzle_of(board));
    *count = choices->len;
    guint refusing = 0;
    for (guint i = 0; i < choices->len; i++)
        refusing += choice_at(choices, i)->kind == PLANTED_BUG ||
                    choice_at(choices, i)->kind == OUTSIDE_SOLVER;
    return refusing;
}

bool subject_takes(const struct subject *subject, const ts_board *board) {
    guint count;
    guint refusing = refusals(subject, board, &count);
    return refusing == 0 || refusing < count;
}

bool subject_takes_all(const struct subject *subject, const ts_board *board) {
    guint count;
    return refusals(subject, board, &count) == 0;
}

bool subject_has_variant(const struct subject *subject, enum variant variant, GError **error) {
    for (guint i = 0; i < subject->choices->len; i++) {
        struct source *source = choice_at(subject->choices, i)->source;
        if (source)
            source_build(source, 1U << variant, &subject->settings);
        if (source && source->failures[variant]) {
            if (error && !*error)
                *error = g_error_copy(source->failures[variant]);
            return false;
        }
    }
    return true;
}

// The feature that this CPU lacks for the puzzle's solver of this name, or NULL.
static const char *feature_lacking(const struct puzzle *puzzle, const char *name) {
    const struct kernel *kernel = kernel_named(puzzle->library->kernels, name);
    return kernel ? kernel_lacks(kernel, cpu_features()) : NULL;
}

bool subject_runs_natively(const struct subject *subject, GError **error) {
    for (guint i = 0; i < subject->choices->len; i++)
        for (int p = 0; p < PUZZLE_COUNT; p++) {
            const struct choice *choice = choice_at(subject->choices, i);
            const char *lacking =
                choice->serves[p] ? feature_lacking(puzzles[p], choice->name) : NULL;
            if (lacking)
                return bad_input(
                    error,
                    "the kernel \"%s\" needs %s, which this CPU lacks; only replay can emulate it",
                    choice->name, lacking);
        }
    return true;
}

char *subject_built_file(const struct subject *subject, const char *name) {
    return subject->memory_folder ? g_build_filename(subject->memory_folder, name, NULL)
                                  : home_target(name);
}

// Emulated kernels have the sanitizers too where those are the usual ones.
static char *emulated_module(const struct subject *subject, enum variant variant) {
    g_autofree char *path = NULL;
    if (variant == PLAIN)
        path = home_target("emulated.so");
    else if (variant != COVERAGE && !subject->memory_folder)
        path = home_target("emulated-sanitized.so");
    return path && is_current_build(path, NULL) ? g_steal_pointer(&path) : NULL;
}

// Whether or not this CPU runs them.
static GPtrArray *all_names(const struct subject *subject, const struct puzzle *puzzle) {
    GPtrArray *names = strings_new();
    g_autoptr(GPtrArray) choices = choices_for(subject, puzzle);
    for (guint i = 0; i < choices->len; i++)
        g_ptr_array_add(names, g_strdup(choice_at(choices, i)->name));
    for (const struct kernel *const *kernel = puzzle->library->kernels;
         subject->choices->len == 0 && *kernel; kernel++)
        g_ptr_array_add(names, g_strdup((*kernel)->name));
    return names;
}

// The emulated ones come last, so the others are asked the same with them and without.
static GPtrArray *names_in(const struct subject *subject, const struct puzzle *puzzle,
                           enum variant variant, bool with_emulated) {
    g_autoptr(GPtrArray) all = all_names(subject, puzzle);
    GPtrArray *names = strings_new();
    for (guint i = 0; i < all->len; i++)
        if (!feature_lacking(puzzle, all->pdata[i]))
            g_ptr_array_add(names, g_strdup(all->pdata[i]));
    g_autofree char *module =
        with_emulated && names->len < all->len ? emulated_module(subject, variant) : NULL;
    for (guint i = 0; module && i < all->len; i++)
        if (feature_lacking(puzzle, all->pdata[i]))
            strings_add(names, "%s" EMULATED_SUFFIX, (const char *)all->pdata[i]);
    return names;
}

GPtrArray *subject_names(const struct subject *subject, const struct puzzle *puzzle,
                         bool with_emulated) {
    return names_in(subject, puzzle, PLAIN, with_emulated);
}

char *subject_choices(const struct subject *subject, const struct puzzle *puzzle,
                      enum variant variant, bool with_emulated) {
    g_autoptr(GPtrArray) names = names_in(subject, puzzle, variant, with_emulated);
    for (guint i = 0; i < subject->choices->len; i++) {
        const struct choice *choice = choice_at(subject->choices, i);
        guint place;
        if (choice->source &&
            g_ptr_array_find_with_equal_func(names, choice->name, g_str_equal, &place)) {
            g_free(names->pdata[place]);
            names->pdata[place] = g_strdup(choice->source->modules[variant]);
        }
    }
    // With nothing to run, the names themselves make the driver say why, instead of taking every
    // kernel.
    g_autoptr(GPtrArray) all = all_names(subject, puzzle);
    return strings_join(names->len ? names : all, "\n");
}

void subject_set_environment(const struct subject *subject, const struct puzzle *puzzle,
                             enum variant variant, bool with_emulated, bool names_lines,
                             struct command *command) {
    g_autofree char *choices = subject_choices(subject, puzzle, variant, with_emulated);
    g_autofree char *module =
        strstr(choices, EMULATED_SUFFIX) ? emulated_module(subject, variant) : NULL;
    set_sanitizer_environment(command, names_lines);
    strings_add_all(command->environment, (const char *[]){ENV_SPOOL, ENV_KEEP_GOING, NULL});
    strings_add(command->environment, ENV_SOLVER "=%s", choices);
    if (module)
        strings_add(command->environment, ENV_EMULATED "=%s", module);
}

void subject_list_skipped(const struct subject *subject, const struct puzzle *puzzle,
                          GPtrArray *skipped) {
    g_autoptr(GPtrArray) all = all_names(subject, puzzle);
    g_autoptr(GPtrArray) own = strings_new();
    for (guint i = 0; i < all->len; i++)
        if (feature_lacking(puzzle, all->pdata[i]))
            strings_add(own, "%s/%s", puzzle->name, (const char *)all->pdata[i]);
    strings_merge(skipped, own);
}

void subject_list_checked(const struct subject *subject, const struct puzzle *puzzle,
                          bool with_emulated, GPtrArray *checked) {
    g_autoptr(GPtrArray) names = subject_names(subject, puzzle, with_emulated);
    g_autoptr(GPtrArray) own = strings_new();
    for (guint i = 0; i < names->len; i++)
        strings_add(own, "%s/%s", puzzle->name, (const char *)names->pdata[i]);
    strings_merge(checked, own);
}

void print_skipped_kernels(FILE *out, const GPtrArray *skipped, const GPtrArray *checked) {
    for (guint i = 0; i < skipped->len; i++) {
        const char *kernel = skipped->pdata[i];
        g_autofree char *emulated = g_strconcat(kernel, EMULATED_SUFFIX, NULL);
        fprintf(out, "The kernel %s is skipped: the CPU cannot run it.%s\n", kernel,
                checked && strings_have(checked, emulated) ? " Its source was checked, emulated."
                                                           : "");
    }
}

const char *subject_mutant(const struct subject *subject) {
    const struct choice *first = subject->choices->len == 1 ? choice_at(subject->choices, 0) : NULL;
    return first && (first->kind == PLANTED_BUG || first->kind == INJECTED_FAULT) ? first->name
                                                                                  : NULL;
}

char *subject_label(const struct subject *subject, const struct puzzle *puzzle) {
    if (subject->choices->len == 0 || subject_mutant(subject))
        return NULL;
    g_autoptr(GPtrArray) names = all_names(subject, puzzle);
    g_autofree char *label = strings_join(names, ", ");
    return g_utf8_make_valid(label, -1);
}

static void append_flag(GString *flags, const char *flag, const char *value) {
    append_shell_word(flags, flag);
    append_shell_word(flags, value);
}

char *subject_flags(const struct subject *subject, const struct puzzle *puzzle) {
    GString *flags = g_string_new("");
    g_autoptr(GPtrArray) choices = choices_for(subject, puzzle);
    bool has_sources = false;
    for (guint i = 0; i < choices->len; i++) {
        const struct choice *choice = choice_at(choices, i);
        append_flag(flags, subject_mutant(subject) ? "--mutant" : "--solver",
                    choice->source ? choice->source->path : choice->name);
        has_sources |= choice->source != NULL;
    }
    if (has_sources && subject->settings.cflags && *subject->settings.cflags)
        append_flag(flags, "--cflags", subject->settings.cflags);
    if (subject->memory_folder)
        append_flag(flags, "--sanitizer", "memory");
    return g_string_free(flags, false);
}

char *subject_build_id(const struct subject *subject, const struct puzzle *puzzle) {
    GString *id = g_string_new(source_id());
    g_autoptr(GPtrArray) choices = choices_for(subject, puzzle);
    for (guint i = 0; i < choices->len; i++)
        if (choice_at(choices, i)->source)
            g_string_append_printf(id, "+%.12s", choice_at(choices, i)->source->hash);
    return g_string_free(id, false);
}

json_t *subject_describe_sources(const struct subject *subject) {
    json_t *sources = json_array();
    for (guint i = 0; i < subject->choices->len; i++) {
        const struct source *source = choice_at(subject->choices, i)->source;
        g_autofree char *text = source ? read_file(source->path, NULL, NULL) : NULL;
        g_autofree char *sha256 =
            text ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1) : NULL;
        if (source)
            json_array_append_new(
                sources, json_pack("{so so ss? so ss}", "solver", json_of_text(source->name),
                                   "path", json_of_text(source->path), "sha256", sha256, "cflags",
                                   json_of_text(subject->settings.cflags), "build", source->hash));
    }
    return sources;
}

bool open_solver(struct solver *solver, const struct puzzle *puzzle, const char *choice,
                 GError **error) {
    char cause[512];
    if (!solver_find(puzzle, choice, solver, cause, sizeof cause))
        return bad_input(error, "%s", cause);
    const char *lacking = kernel_lacks(&solver->code, cpu_features());
    if (lacking)
        return bad_input(error, "the kernel \"%s\" needs %s, which this CPU lacks", choice,
                         lacking);
    return solver_open(solver) || broken(error, "out of memory");
}
