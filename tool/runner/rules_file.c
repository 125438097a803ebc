// From the user's word for a problem to that problem. If it is a file of rules, that is built,
// tried in another process, and loaded: see fuzz/puzzles/rules/load.h.
#include "fuzz/puzzles/rules/load.h"
#include "tool/base/compiler.h"
#include "tool/base/text.h"
#include "tool/runner/driver_run.h"

enum { TRIAL_SECONDS = 60, REPORT_LINES = 8 };

// The registry has room for one such puzzle, so a process has one.
static struct source *rules;
static struct build_settings settings = {.is_for_rules = true};
static pid_t owner;

// A fork of this process leaves the words to it.
static void end_on_fault(const char *text) {
    if (getpid() != owner)
        return;
    fprintf(stderr, "twinsolve: %s%s\n", rules->path, text);
    end_temporary_folders(false);
    _exit(EXIT_USAGE);
}

bool rules_file_holds(const char *log, GError **error) {
    g_autofree char *path = rules ? g_strconcat(rules->modules[PLAIN], FAULT_SUFFIX, NULL) : NULL;
    g_autofree char *text = path ? read_file(path, NULL, NULL) : NULL;
    if (!text || !*text)
        return true;
    const char *part;
    size_t size = telling_part(log, &part);
    g_autofree char *report = g_strchomp(excerpt_of(part, size, REPORT_LINES));
    return bad_input(error, "%s%s%s%s", rules->path, text, size ? "\nA sanitizer says:\n" : "",
                     report);
}

void set_rules_environment(enum variant variant, struct command *command) {
    GPtrArray *environment = command->environment;
    strings_add_each(environment, ENV_RULES, ENV_PLAIN_RULES, ENV_TRY_RULES);
    if (!rules)
        return;
    bool is_built = rules->modules[variant] && !rules->failures[variant];
    strings_add(environment, ENV_RULES "=%s", rules->modules[is_built ? variant : PLAIN]);
    strings_add(environment, ENV_PLAIN_RULES "=%s", rules->modules[PLAIN]);
}

const struct source *rules_file(void) {
    return rules;
}

void build_rules_with_cc_sanitizers(void) {
    if (rules)
        source_build_with_cc_sanitizers(rules, &settings);
}

// Returns whether the trial could be made in this variant.
static bool try_rules_in(enum variant variant, GError **error) {
    if (variant == CC_SANITIZED)
        build_rules_with_cc_sanitizers();
    const struct selection no_solvers = {.sources = &(GPtrArray){0}};
    if (variant != PLAIN && (settings.has_msan || !has_driver(&no_solvers, variant, NULL)))
        return false;
    AUTO_COMMAND command = command_new();
    spell_driver(&no_solvers, variant, true, &command);
    set_rules_environment(variant, &command);
    strings_add(command.environment, ENV_TRY_RULES "=%s", variant == PLAIN ? TRY_IN_FULL : "");
    command.limits.wall_seconds = TRIAL_SECONDS;
    command.out = output_file(error);
    command.err = output_file(error);
    struct ending ending = {0};
    bool has_run = !*error && process_run(&command, 0, &ending, error);
    bool has_started = lseek(command.out, 0, SEEK_END) > 0;
    g_autofree char *log = read_tail(command.err, 64 << 10, NULL);
    close_file(&command.out);
    close_file(&command.err);
    if (has_run && !has_started && variant != PLAIN && ending.end != END_STOPPED)
        return false;
    if (ending.end == END_EXITED && ending.code == EXIT_UNTRIED && variant != PLAIN &&
        rules_file_holds(log, NULL))
        return try_rules_in(PLAIN, error);
    g_autofree char *excerpt = quoted_log(log, REPORT_LINES);
    bool is_theirs = has_started && ending.end != END_STOPPED && !was_ended_from_outside(ending);
    if (has_run && rules_file_holds(log, error) && !ended_well(ending))
        (is_theirs ? bad_input : broken)(error, "%s: the process that tries these rules %s%s",
                                         rules->path, describe_ending(ending).text, excerpt);
    return true;
}

// A command that promises sanitizers finds out for itself if they cannot start. For the others, the
// rules are tried without them.
static bool try_rules(GError **error) {
    const enum variant variants[] = {sanitized_variant(), CC_SANITIZED, PLAIN};
    for (int i = 0; !try_rules_in(variants[i], error); i++)
        continue;
    return !*error;
}

// The rules get those of the solvers' flags that may shape the struct. The others could slow the
// textbook BFS, which is what the benchmark compares with.
static char *flags_for_rules(const char *cflags, bool is_cxx, GError **error) {
    GString *flags = g_string_new("-Werror=return-type");
    if (!is_cxx)
        g_string_append(flags, " -Werror=incompatible-pointer-types -Werror=int-conversion "
                               "-Werror=implicit-function-declaration");
    g_autoptr(GPtrArray) words = strings_new();
    add_words(words, cflags, error);
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (matches("^-([IDU]|std=)", word))
            append_shell_word(flags, word);
        if (matches("^-[IDU]$", word) && i + 1 < words->len)
            append_shell_word(flags, words->pdata[++i]);
    }
    return g_string_free(flags, false);
}

static bool load_rules(const char *given, struct solver_options *options, GError **error) {
    rules = source_new(given, NULL, error);
    if (!rules)
        return false;
    rules->function_of = NULL;
    owner = getpid();
    settings.cflags = flags_for_rules(options->cflags ? options->cflags->str : NULL,
                                      is_cxx_name(rules->path), error);
    settings.has_msan = g_strcmp0(options->sanitizer, "memory") == 0;
    // Their coverage is measured only where the search that is derived from them is under test.
    bool has_solver = options->solvers && options->solvers->len > 0;
    unsigned variants =
        (options->variants | 1U << sanitized_variant()) & ~(has_solver ? 1U << COVERAGE : 0);
    if (*error || !source_build(rules, 0, &settings, error) ||
        !build_with_derived_search(rules, variants, &settings, error) || !try_rules(error))
        return false;
    g_autofree char *name = g_utf8_make_valid(rules->name, -1);
    options->puzzle =
        load_rules_module(rules->modules[PLAIN], g_intern_string(name), rules->given, end_on_fault);
    options->problem = options->puzzle->problems;
    return true;
}

bool name_problem(const struct usage *usage, const char *name, struct solver_options *options,
                  GError **error) {
    if (name && !is_solver_name(name))
        return load_rules(name, options, error);
    if (name)
        options->problem = built_in_problem(usage, name, true, &options->puzzle);
    return true;
}

const struct problem *problem_argument(const struct usage *usage, const char *name,
                                       const struct puzzle **puzzle) {
    struct solver_options options = {0};
    g_autoptr(GError) error = NULL;
    if (!name_problem(usage, name, &options, &error))
        exit(report_error(error));
    *puzzle = options.puzzle;
    return options.problem;
}
