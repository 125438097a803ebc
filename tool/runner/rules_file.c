// A file of rules is built, tried in another process, and then loaded: see
// fuzz/puzzles/rules/load.h.
#include "fuzz/puzzles/rules/load.h"
#include "tool/runner/driver_run.h"

enum { TRIAL_SECONDS = 60, REPORT_LINES = 8 };

static pid_t owner;
static bool has_msan;

// A fork of this process leaves the words to it.
static void end_on_fault(const char *text) {
    if (getpid() != owner)
        return;
    fprintf(stderr, "twinsolve: %s%s\n", rules_file()->path, text);
    end_temporary_folders(false);
    _exit(EXIT_USAGE);
}

// Returns whether the trial could be made in this variant.
static bool try_rules_in(enum variant variant) {
    if (variant == CC_SANITIZED)
        build_rules_with_cc_sanitizers();
    const struct selection no_solvers = {&(struct choice){.rules = rules_file()},
                                         .sources = &(GPtrArray){0}};
    if (variant != PLAIN && (has_msan || why_no_driver(&no_solvers, variant)))
        return false;
    AUTO_COMMAND command = command_new();
    spell_driver(&no_solvers, variant, true, &command);
    set_rules_environment(variant, &command);
    strings_add(command.environment, ENV_TRY_RULES "=1");
    command.limits =
        (struct limits){.cpu_seconds = TRIAL_SECONDS, .wall_seconds = 20 * TRIAL_SECONDS};
    command.out = output_file();
    command.err = output_file();
    struct ending ending = process_run(&command, 0);
    bool has_started = lseek(command.out, 0, SEEK_END) > 0;
    g_autofree char *log = read_tail(command.err, 64 << 10, NULL);
    close_file(&command.out);
    close_file(&command.err);
    if (!has_started && variant != PLAIN && ending.end != END_STOPPED)
        return false;
    bool is_theirs = has_started && ending.end != END_STOPPED && !was_ended_from_outside(ending);
    must(fault_in_rules(log));
    if (!ended_well(ending))
        fail_with(
            error_new(is_theirs ? EXIT_USAGE : EXIT_BROKEN,
                      formatted("%s: the process that tries these rules %s%s", rules_file()->path,
                                describe_ending(ending), quoted_log(log, REPORT_LINES))));
    return true;
}

// A command that promises sanitizers finds out for itself if they cannot start. For the others, the
// rules are tried without them.
void try_rules(void) {
    const enum variant variants[] = {SANITIZED, CC_SANITIZED, PLAIN};
    for (int i = 0; !try_rules_in(variants[i]); i++)
        continue;
}

static void load_rules(const char *given, struct solver_options *options) {
    owner = getpid();
    has_msan = g_strcmp0(options->sanitizer, "memory") == 0;
    build_rules_file(given, options);
    try_rules();
    const struct source *rules = rules_file();
    const char *name = valid_text(rules->name);
    options->puzzle = load_rules_module(rules->modules[PLAIN], name, rules->given, end_on_fault);
    options->problem = options->puzzle->problems;
}

void name_problem(const struct usage *usage, const char *name, struct solver_options *options) {
    if (name && !is_solver_name(name))
        load_rules(name, options);
    else if (name)
        options->problem = built_in_problem(usage, name, true, &options->puzzle);
}

const struct problem *problem_argument(const struct usage *usage, const char *name,
                                       const struct puzzle **puzzle) {
    struct solver_options options = {0};
    name_problem(usage, name, &options);
    *puzzle = options.puzzle;
    return options.problem;
}
