// Someone's solution, ready to run.
#pragma once

#include "tool/base/files.h"
#include "tool/judge/languages.h"

enum variant { PLAIN, SANITIZED, VARIANTS };

struct program {
    const struct language *language;
    struct strings commands[VARIANTS]; // the sanitized one may be empty
    struct path folder;                // built and run here; empty for a command
    char *sanitizer_failure;           // why a sanitized build that was due is missing, or NULL
};

bool program_of_source(struct program *program, const char *source, struct trouble *trouble);
void program_of_command(struct program *program, char *const *words);
void program_free(struct program *program);

// Java's rules about names. Both work in the program's folder.

// The file name that a message of javac's asks for. False if it asks for none.
bool java_wanted_name(const char *message, struct path *name);
// The compiled class that has a main method.
bool java_main_class(const char *classes, struct path *name);
