// Someone's solution, ready to run.
#pragma once

#include "tool/base/base.h"

// These words in a command stand for something else:
//
//     SOURCE      the source file
//     OUTPUT      the file that the build makes
//     STANDARD    the standard being tried
//     ...MEGABYTES, at a word's end   the memory that the program is promised
//     CLASS       the Java class that has a main method
//     PRINTED     the last line that the build printed
//     FINDER      the source of the class that finds it
//     PRELUDE     what goes before a C or C++ function: see adapter_file()
//     TREE        the top of twinsolve's source, from which its headers are included
//     CALLERS/x   that file in tool/contest/judge/callers/PUZZLE/
struct recipe {
    const char *copy_name;  // if set, the source is built from a copy under this name
    const char *copy_start; // put on the copy's first line, so that its lines keep their numbers
    const char *const *build;
    const char *const *run;
    // After a compile error: what the original judge has, and this machine may lack.
    const char *advice;
};

// How a source file becomes a program: one row for each language.
struct language {
    const char *name;
    const char *const *suffixes;
    const char *package; // of Debian
    struct recipe program;
    struct recipe function;       // for a problem that asks for one; not every language has it
    const char *const *standards; // tried in turn until one builds it, or NULL
    bool has_sanitizers;          // it is also built and run with `sanitizer_flags`
    bool needs_utf8;              // unless the file declares another coding

    // As on the original judge: the problem's limit times a factor, plus an extra.
    double time_factor, extra_seconds;
    int memory_factor, extra_megabytes;
    int own_megabytes; // of its runtime, which is then given a heap of all that memory
};

extern const struct language languages[]; // ends with a NULL name
extern const char *const sanitizer_flags[];
// The row for a command given after "--", whose language is not known.
extern const struct language any_language;

const struct language *language_of(const char *path); // NULL for an unknown suffix

// As on a judge. In the C locale, Java cannot name the file of a class such as 주사위.
#define UTF8_LOCALE "LC_ALL=C.UTF-8"

#define ONLY_WHOLE_PROGRAMS                                                                        \
    "For a puzzle of your own, judge takes a whole program, and not a function alone. "            \
    "Add a main that reads the board from standard input, "                                        \
    "calls the function and prints its answer."

enum build { PLAIN_BUILD, SANITIZED_BUILD, BUILDS };

// A function is run by a *caller*, in tool/contest/judge/callers/PUZZLE/. That reads a board a
// line, and for each prints the function's result, a tab, and the microseconds that it took. It
// exits with one of these, and the cause on standard error, if the fault is not the function's.
enum { CANNOT_JUDGE = 86, NO_FUNCTION = 87 };

struct program {
    const char *source; // as the user named it, or NULL for a command
    bool has_caller;
    bool opens_files; // by the look of its source
    const struct language *language;
    GPtrArray *commands[BUILDS]; // the sanitized one may be NULL
    const char *folder;          // built and run here; NULL for a command
    const char *standard;        // that built it, if the first did not
};

struct build_request {
    const struct puzzle *puzzle;
    const struct problem *problem;
    const char *source; // as the user named it
    const char *cflags; // or NULL
    bool no_sanitizers;
};

void program_of_source(struct program *program, const struct build_request *request);
void program_of_command(struct program *program, char *const *words);

enum { USUAL_MEGABYTES = 512 };

static inline int promised_megabytes(const struct language *language,
                                     const struct problem *problem) {
    return (problem->megabytes ? problem->megabytes : USUAL_MEGABYTES) * language->memory_factor +
           language->extra_megabytes;
}

// As on a judge, a program gets none of the user's settings, but for where its runtime is found.
void give_known_environment(struct command *command);
