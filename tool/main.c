#include "fuzz/driver/driver.h"
#include "tool/commands/commands.h"

static const struct {
    const char *name;
    void (*run)(int argc, char **argv);
    const char *about;
} commands[] = {
    {"solve", command_solve, "print the answer for each board"},
    {"validate", command_validate, "check that boards are legal"},
    {"gen", command_gen, "make legal boards"},
    {"fuzz", command_fuzz, "look for a board on which fast, or your solver, disagrees with ref"},
    {"replay", command_replay, "regression-test the solvers on stored boards (a corpus)"},
    {"corpus", command_corpus, "add to the corpus, prune it, or describe it"},
    {"mutants", command_mutants,
     "time how soon fuzzing finds each bug that was planted on purpose"},
    {"bench", command_bench, "time the solvers side by side"},
    {"judge", command_judge, "find a small board on which a program is wrong"},
    {"audit", command_audit, "show which planted bugs a set of tests misses"},
    {"export", command_export, "write strong test data"},
    {"sweep", command_sweep, "check every board of a size"},
    {0},
};

static void print_overview(FILE *out) {
    fputs(
        "Usage: twinsolve COMMAND [ARGUMENT...]\n\n"
        "Fuzzes, tests and times puzzle solvers: for Snakes and Ladders, Marble Escape,\n"
        "or a puzzle of your own. Each puzzle has a plain solver, ref, and a quick one, fast.\n\n",
        out);
    for (int i = 0; commands[i].name; i++)
        fprintf(out, "  %-10s%s\n", commands[i].name, commands[i].about);
    fputs("\nExit codes: 0 clean, 1 a finding, 2 bad usage or input, 3 failed or checked nothing.\n"
          "Each command has --help. Example:\n  twinsolve fuzz --solver mine.c\n",
          out);
}

static int run(int argc, char **argv) {
    const char *name = argc > 1 ? argv[1] : "";
    for (int i = 0; commands[i].name; i++)
        if (strcmp(commands[i].name, name) == 0)
            commands[i].run(argc - 1, argv + 1);
    if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help")) {
        print_overview(stdout);
        return EXIT_CLEAN;
    }
    if (!strcmp(name, "--version")) {
        printf("twinsolve %s\n", ts_version());
        return EXIT_CLEAN;
    }
    if (*name)
        fprintf(stderr, "twinsolve: no command is named '%s'\n\n", name);
    print_overview(stderr);
    return EXIT_USAGE;
}

// GLib calls this when memory runs out. Every file is written atomically, so ending loses nothing.
static void give_up(const char *, GLogLevelFlags, const char *message, void *) {
    fprintf(stderr, "twinsolve: %s\n", message);
    _exit(EXIT_BROKEN);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], DRIVER_ARGUMENT) == 0)
        return run_driver(NULL, NULL);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, give_up, NULL);
    g_log_set_handler(NULL, G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, give_up, NULL);
    // If a standard stream were left closed, the next file to be opened would take its place.
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return EXIT_BROKEN;
    signal(SIGXFSZ, SIG_IGN); // so that a write past a size limit fails with a cause
    end_with(run(argc, argv));
}
