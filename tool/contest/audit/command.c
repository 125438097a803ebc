#include "fuzz/boards/answer.h"
#include "tool/commands/commands.h"
#include "tool/contest/audit/audit.h"

static int print_survivors(const struct audit *audit) {
    int bugs = 0;
    int survivors = 0;
    for (const struct planted_bug *bug = audit->puzzle->planted_bugs; bug->name; bug++) {
        if (!planted_bug_applies(audit->puzzle, bug, audit->problem))
            continue;
        bugs++;
        if (collection_exposer(audit->tests, bug, audit->problem))
            continue;
        survivors++;
        const struct entry *exposer = collection_exposer(audit->corpus, bug, audit->problem);
        printf("SURVIVES %s: %s\n    exposed by %s\n", bug->name, bug->description,
               exposer ? exposer->path : "no board of this corpus");
    }
    printf("%s: %u not legal, %s, %zu without an answer, %s.\n", counted(audit->files, "test").text,
           audit->illegal->len, counted(audit->wrong_answers->len, "wrong answer").text,
           audit->unanswered, counted(audit->duplicates, "duplicate").text);
    if (bugs > 0)
        printf("They catch %d of the %d planted bugs that apply to %s.\n", bugs - survivors, bugs,
               audit->problem->name);
    else
        printf("%s has no planted bugs, so their strength was not measured.\n",
               audit->puzzle->name);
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
    g_autoptr(GError) error = NULL;
    bool has_finding = false;
    if (audit_run(&audit, operands.items[1], &error)) {
        print_lines(stderr, audit.illegal);
        print_lines(stdout, audit.wrong_answers);
        print_lines(stdout, audit.notes);
        has_finding = print_survivors(&audit) > 0 || audit.wrong_answers->len > 0;
    }
    int code = audit.illegal->len > 0 && !error ? EXIT_USAGE : conclude(error, has_finding);
    audit_free(&audit);
    return code;
}
