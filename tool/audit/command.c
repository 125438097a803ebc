#include "fuzz/answer.h"
#include "tool/audit/audit.h"
#include "tool/commands.h"

static int print_survivors(const struct audit *audit) {
    int bugs = 0;
    int survivors = 0;
    for (const struct mutant *mutant = audit->puzzle->mutants; mutant->name; mutant++) {
        if (!mutant_applies(audit->puzzle, mutant, audit->problem))
            continue;
        bugs++;
        if (collection_exposer(&audit->tests, mutant, audit->problem))
            continue;
        survivors++;
        const struct specimen *exposer = collection_exposer(&audit->corpus, mutant, audit->problem);
        printf("SURVIVES %s: %s\n    exposed by %s\n", mutant->name, mutant->description,
               exposer ? exposer->path : "no board of this corpus");
    }
    printf("%s: %zu not legal, %s, %zu without an answer, %s.\nThey catch %d of the %d planted "
           "bugs that apply to %s.\n",
           counted(audit->files, "test").text, audit->illegal.count,
           counted(audit->wrong_answers.count, "wrong answer").text, audit->unanswered.count,
           counted(audit->duplicates.count, "duplicate").text, bugs - survivors, bugs,
           audit->problem->name);
    return survivors;
}

int command_audit(int argc, char **argv) {
    const struct usage usage = {
        .command = "audit",
        .operands = "PROBLEM DIR",
        .about =
            "Validates the .in files under a folder, checks their .out or .ans, names duplicates,\n"
            "and shows which planted bugs survive them. Exits 2 if a test is not legal, and\n"
            "otherwise 1 if an answer is wrong or a bug survives.",
        .example = "twinsolve audit marbles-count data/secret",
        .least_operands = 2,
        .most_operands = 2,
        .flags = (const struct flag[]){{0}},
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    struct audit audit = {0};
    audit.problem = problem_argument(&usage, operands.items[0], &audit.puzzle);
    struct trouble trouble = {0};
    int code = EXIT_CLEAN;
    if (audit_run(&audit, operands.items[1], &trouble)) {
        print_lines(stderr, &audit.illegal);
        print_lines(stdout, &audit.wrong_answers);
        print_lines(stdout, &audit.unanswered);
        print_lines(stdout, &audit.untidy);
        print_lines(stdout, &audit.duplicates);
        bool has_finding = print_survivors(&audit) > 0 || audit.wrong_answers.count > 0;
        code = audit.illegal.count ? EXIT_USAGE : has_finding ? EXIT_FINDING : EXIT_CLEAN;
    } else {
        code = report_trouble(&trouble);
    }
    audit_free(&audit);
    return code;
}
