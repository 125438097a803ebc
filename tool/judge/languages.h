// How a source file becomes a program: one row for each language.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// In a command, the word SOURCE is the source file, OUTPUT the file that the build makes, PRINTED
// the last line that the build printed, and CLASS the Java class that has a main method.
struct language {
    const char *name;
    const char *const *suffixes;
    const char *package;   // of Debian
    const char *copy_name; // if set, the source is built from a copy under this name
    const char *const *build;
    const char *const *run;
    bool has_sanitizers; // it is also built and run with SANITIZER_FLAGS

    // The time allowed is the problem's limit times the factor, plus the extra seconds.
    double time_factor, extra_seconds;
};

extern const struct language languages[]; // ends with a NULL name
extern const char *const sanitizer_flags[];

// The row for a command given after "--", whose language is not known.
extern const struct language any_language;

const struct language *language_of(const char *path); // NULL for an unknown suffix
