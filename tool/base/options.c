#include "tool/base/base.h"

#include <ctype.h>
#include <getopt.h>

enum { FIRST_FLAG = 256, OPERAND = 1 };

void refuse_usage(const struct usage *usage, const char *cause) {
    // The reports only say that the command did not finish.
    forget_last_steps();
    if (usage->results)
        at_end(results_reset, usage->results);
    const char *message = formatted("twinsolve %s: %s\nTry 'twinsolve %s --help'.", usage->command,
                                    cause, usage->command);
    fail_with(&(struct error){EXIT_USAGE, message, .has_own_start = true});
}

static void print_problems(FILE *out) {
    const char *separator = "";
    FOR_EACH_PUZZLE (puzzle, puzzles)
        for (const struct problem *problem = puzzle->problems; problem->name; problem++) {
            fprintf(out, "%s%s", separator, problem->name);
            if (problem->number)
                fprintf(out, " (%s)", problem->number);
            separator = ", ";
        }
}

// A command's help explains each of these that it uses.
static const char *const TERMS[][2] = {
    {"ref", "the reference solver, a slow depth-first search"},
    {"kernel", "a version of the solver fast for one kind of CPU, such as avx2"},
    {"planted bug", "a solver that is wrong on purpose; 'twinsolve mutants --list' names them"},
    {"engine", "a fuzzer: libFuzzer or AFL++"},
    {"campaign", "a run of fuzz, and the folder of its results"},
    {"finding", "a saved board on which a solver fails"},
    {"corpus", "the stored boards that replay checks and fuzz starts from"},
    {"workload", "a set of boards that bench times"},
    {"plain build", "the optimized build, with no sanitizer"},
};

[[noreturn]] static void print_help(const struct usage *usage) {
    printf("Usage: twinsolve %s %s\n\n%s\n", usage->command, usage->operands, usage->about);
    if (strstr(usage->operands, "PROBLEM")) {
        printf("\nPROBLEM is a name or its number:\n  ");
        print_problems(stdout);
        printf("\nor the file of a puzzle of your own, such as maze.c.\n");
    }
    const char *all = usage->about;
    for (const struct flag *flag = usage->flags; flag->name; flag++) {
        printf("%s  --%s%s\n", flag == usage->flags ? "\n" : "", flag->name,
               flag->value ? joined(" ", flag->value) : "");
        print_folded(stdout, 6, "%s", flag->help);
        all = joined(all, " ", flag->help);
    }
    const char *heading = "\nTerms:\n";
    for (size_t i = 0; i < G_N_ELEMENTS(TERMS); i++)
        if (matches(joined("\\b", TERMS[i][0], "s?\\b"), all)) {
            printf("%s  %-13s%s\n", heading, TERMS[i][0], TERMS[i][1]);
            heading = "";
        }
    printf("\nExample:\n  %s\n", usage->example);
    end_with(EXIT_CLEAN);
}

// Returns why the text will not do, or NULL.
static const char *set_flag(const struct flag *flag, const char *text) {
    char *end = NULL;
    errno = 0;
    if (flag->on) {
        *flag->on = true;
    } else if (!*text && !flag->may_be_empty) {
        return formatted("--%s needs a value", flag->name);
    } else if (flag->text) {
        *flag->text = text;
    } else if (flag->texts) {
        strings_add_each(flag->texts, text);
    } else if (flag->words) {
        g_string_append_printf(flag->words, "%s%s", flag->words->len ? " " : "", text);
    } else if (flag->whole) {
        *flag->whole = strtol(text, &end, 10);
        if (*end || errno || *flag->whole < flag->least || *flag->whole > flag->most)
            return formatted("--%s must be a whole number from %ld to %ld, not '%s'", flag->name,
                             flag->least, flag->most, text);
    } else if (flag->positive) {
        *flag->positive = strtod(text, &end);
        bool is_enough = *flag->positive > 0 || (flag->may_be_zero && *flag->positive == 0);
        if (*end || !is_enough || *flag->positive > 1e15)
            return formatted("--%s must be a number %s, not '%s'", flag->name,
                             flag->may_be_zero ? "of at least 0" : "above 0", text);
    } else {
        *flag->seed = strtoull(text, &end, 10);
        if (*end || errno || !isdigit((unsigned char)*text))
            return formatted("--%s must be a whole number from 0 to 2^64 - 1, not '%s'", flag->name,
                             text);
    }
    return NULL;
}

// A second number replaces the first, as in other programs. A second file or solver would pass over
// something that the user named.
static const char *set_flag_once(const struct flag *flag, const char *text, const char **given) {
    if (flag->text && *given && strcmp(*given, text) != 0)
        return formatted("--%s takes one value, and is given '%s' and '%s'", flag->name, *given,
                         text);
    *given = text;
    return set_flag(flag, text);
}

// getopt takes any start of a name, which a later flag could make ambiguous in someone's script.
static bool is_spelt_out(const char *argument, const char *name) {
    return strcspn(argument + 2, "=") == strlen(name);
}

struct operands parse_arguments(const struct usage *usage, int argc, char **argv) {
    size_t flag_count = 0;
    while (usage->flags[flag_count].name)
        flag_count++;
    g_autofree struct option *options = g_new0(struct option, flag_count + 2);
    options[0] = (struct option){"help", no_argument, NULL, 'h'};
    for (int i = 0; usage->flags[i].name; i++)
        options[i + 1] = (struct option){usage->flags[i].name,
                                         usage->flags[i].on ? no_argument : required_argument, NULL,
                                         FIRST_FLAG + i};
    g_autofree const char **given = g_new0(const char *, flag_count + 1);
    // Operands are gathered at the front of argv, behind where getopt has read to.
    struct operands operands = {.items = argv + 1};
    // The flags after a mistake are read too, since they may name reports.
    const char *mistake = NULL;
    opterr = 0;
    for (int at = 1, found; (found = getopt_long(argc, argv, "-:h", options, NULL)) != -1;
         at = optind) {
        const char *cause = NULL;
        if (found == OPERAND)
            operands.items[operands.count++] = optarg;
        else if (found == 'h')
            print_help(usage);
        else if (found == ':')
            cause = formatted("%s needs a value", argv[at]);
        else if (found < FIRST_FLAG ||
                 !is_spelt_out(argv[at], usage->flags[found - FIRST_FLAG].name))
            cause = formatted("no such option: %s", argv[at]);
        else
            cause = set_flag_once(&usage->flags[found - FIRST_FLAG], optarg,
                                  &given[found - FIRST_FLAG]);
        mistake = mistake ? mistake : cause;
    }
    if (mistake)
        refuse_usage(usage, mistake);
    operands.before_dashes = operands.count;
    for (int i = optind; i < argc; i++)
        operands.items[operands.count++] = argv[i];
    if (operands.count < usage->least_operands)
        refuse(usage, "expected %s", usage->operands);
    if (operands.count > usage->most_operands)
        refuse(usage, "one argument too many: '%s'", operands.items[usage->most_operands]);
    operands.items[operands.count] = NULL;
    return operands;
}

const struct problem *built_in_problem(const struct usage *usage, const char *name,
                                       bool takes_rules, const struct puzzle **puzzle) {
    const struct problem *problem = problem_named(name, puzzle);
    if (problem)
        return problem;
    if (strchr(name, '.') && g_file_test(name, G_FILE_TEST_IS_REGULAR))
        refuse(usage, "'%s' is a file, where a problem's name belongs%s", name,
               takes_rules ? ", or a puzzle's rules in C or C++" : "");
    fprintf(stderr, "twinsolve %s: nothing is named '%s'. The problems are:\n  ", usage->command,
            name);
    print_problems(stderr);
    fputc('\n', stderr);
    exit(EXIT_USAGE);
}

bool parse_two_numbers(const char *text, char separator, int numbers[2]) {
    if (!matches(formatted("(?i)^\\d{1,9}%c\\d{1,9}\\z", separator), text))
        return false;
    char *end;
    numbers[0] = (int)strtol(text, &end, 10);
    numbers[1] = (int)strtol(end + 1, NULL, 10);
    return true;
}

// Short enough to type again.
uint64_t fresh_seed(void) {
    return (uint64_t)g_random_int_range(0, 1000000000);
}
