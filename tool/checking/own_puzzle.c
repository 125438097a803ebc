// From the user's word for a problem to that problem. If it is a file of rules, that is built,
// tried in another process, and loaded: see fuzz/own/load.h.
#include "fuzz/own/load.h"
#include "tool/base/compiler.h"
#include "tool/base/text.h"
#include "tool/checking/driver_run.h"

enum { TRIAL_SECONDS = 60, REPORT_LINES = 8 };

// The registry has room for one such puzzle, so a process has one.
static struct source *rules;
static struct build_settings settings;
static pid_t owner;

static void remove_build(void) {
    if (settings.folder && getpid() == owner)
        remove_tree(settings.folder);
}

// A fork of this process leaves the words to it.
static void end_on_fault(const char *text) {
    if (getpid() != owner)
        return;
    fprintf(stderr, "twinsolve: %s%s\n", rules->path, text);
    remove_build();
    _exit(EXIT_USAGE);
}

bool own_rules_hold(const char *log, GError **error) {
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
    strings_add(environment, ENV_RULES "=%s",
                rules->modules[variant == COVERAGE ? PLAIN : variant]);
    strings_add(environment, ENV_PLAIN_RULES "=%s", rules->modules[PLAIN]);
}

const struct source *own_rules(void) {
    return rules;
}

static bool try_rules(GError **error) {
    enum variant variant = sanitized_variant();
    g_autofree char *name = g_strconcat("driver-", variant_name(variant), NULL);
    g_autofree char *driver = home_target(name);
    if (settings.has_msan || rules->failures[variant] || !is_current_build(driver, NULL))
        variant = PLAIN;
    AUTO_COMMAND command = command_new();
    strings_add_each(command.arguments, variant == PLAIN ? "/proc/self/exe" : driver,
                     DRIVER_ARGUMENT);
    set_sanitizer_environment(&command, true);
    set_rules_environment(variant, &command);
    strings_add_each(command.environment, ENV_TRY_RULES "=1", "__AFL_DEFER_FORKSRV=1");
    command.limits.wall_seconds = TRIAL_SECONDS;
    command.err = output_file(error);
    struct ending ending;
    bool has_run = command.err > 0 && process_run(&command, 0, &ending, error);
    g_autofree char *log = has_run ? read_tail(command.err, 64 << 10, NULL) : NULL;
    close_file(&command.err);
    if (!has_run || !own_rules_hold(log, error) || ended_well(ending))
        return !*error;
    g_autofree char *excerpt = quoted_log(log, REPORT_LINES);
    return (ending.end == END_STOPPED ? broken : bad_input)(
        error, "%s: the process that tries these rules %s%s%s", rules->path,
        describe_ending(ending).text, excerpt, variant == PLAIN ? "" : advice_on_start());
}

// The rules get those of the solvers' flags that may shape the struct. The others could slow the
// textbook BFS, which is the benchmark's yardstick.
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
    atexit(remove_build);
    settings.cflags = flags_for_rules(options->cflags ? options->cflags->str : NULL,
                                      is_cxx_name(rules->path), error);
    settings.has_msan = g_strcmp0(options->sanitizer, "memory") == 0;
    unsigned variants = (options->variants | 1U << sanitized_variant()) & ~(1U << COVERAGE);
    if (*error || !source_build(rules, variants, &settings, error) || !try_rules(error))
        return false;
    g_autofree char *name = g_utf8_make_valid(rules->name, -1);
    options->puzzle =
        load_own_puzzle(rules->modules[PLAIN], g_intern_string(name), rules->given, end_on_fault);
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

// Such a command starts no driver, and may end by SIGPIPE, so the build goes at once.
const struct problem *problem_argument(const struct usage *usage, const char *name,
                                       const struct puzzle **puzzle) {
    struct solver_options options = {0};
    g_autoptr(GError) error = NULL;
    if (!name_problem(usage, name, &options, &error))
        exit(report_error(error));
    remove_build();
    *puzzle = options.puzzle;
    return options.problem;
}
