// How a source file becomes a program: one row for each language.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// These words in a command stand for something else:
//
//     SOURCE      the source file
//     OUTPUT      the file that the build makes
//     STANDARD    the standard being tried
//     CLASS       the Java class that has a main method
//     PRINTED     the last line that the build printed
//     CALLERS/x   that file in tool/judge/callers/PUZZLE/
struct recipe {
    const char *copy_name;  // if set, the source is built from a copy under this name
    const char *copy_start; // put on the copy's first line, so that its lines keep their numbers
    const char *const *build;
    const char *const *run;
    bool is_method; // the function belongs to a class named Solution
};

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
};

extern const struct language languages[]; // ends with a NULL name
extern const char *const sanitizer_flags[];
// The row for a command given after "--", whose language is not known.
extern const struct language any_language;

const struct language *language_of(const char *path); // NULL for an unknown suffix
