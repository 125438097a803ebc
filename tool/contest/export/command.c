#include "tool/commands/commands.h"
#include "tool/contest/export/export.h"

#include <string.h>

static bool is_package_name(const char *folder) {
    g_autofree char *real = realpath(folder, NULL);
    const char *name = base_name(real ? real : folder);
    return name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789")] == '\0';
}

int command_export(int argc, char **argv) {
    const char *format = "";
    const struct flag flags[] = {
        {"format", "oj|icpc", "a folder for online-judge-tools, or an ICPC problem package",
         .text = &format},
        {0},
    };
    const struct usage usage = {
        .command = "export",
        .operands = "PROBLEM --format oj|icpc DIR",
        .about = "Writes 200 strong boards as tests, named for their purpose, into a new or empty "
                 "folder.",
        .example = "twinsolve export marbles-path --format icpc marblespath",
        .least_operands = 2,
        .most_operands = 2,
        .flags = flags,
    };
    struct operands operands = parse_arguments(&usage, argc, argv);
    if (strcmp(format, "oj") != 0 && strcmp(format, "icpc") != 0)
        refuse(&usage, "--format must be oj or icpc");
    struct export export = {.format = strcmp(format, "oj") == 0 ? EXPORT_OJ : EXPORT_ICPC};
    export.problem = problem_argument(&usage, operands.items[0], &export.puzzle);
    const char *folder = operands.items[1];
    g_autoptr(GError) error = NULL;
    if (!export_run(&export, folder, &error))
        return report_error(error);
    printf("Wrote %zu tests to %s.", export.tests, folder);
    if (export.bugs > 0)
        printf(" They expose %d of the %d planted bugs that apply.", export.bugs_exposed,
               export.bugs);
    putchar('\n');
    if (export.format == EXPORT_ICPC && !is_package_name(folder))
        fputs("Rename the folder before you install it: a package's name has only a-z and 0-9.\n",
              stderr);
    return export.bugs_exposed == export.bugs ? EXIT_CLEAN : EXIT_FINDING;
}
