// Someone's solution, ready to run.
#pragma once

#include "fuzz/puzzle.h"
#include "tool/base/files.h"
#include "tool/judge/languages.h"

enum build { PLAIN_BUILD, SANITIZED_BUILD, BUILDS };

struct program {
    const struct language *language;
    GPtrArray *commands[BUILDS]; // the sanitized one may be NULL
    char *folder;                // built and run here; NULL for a command
    const char *standard;        // that built it, if the first did not
    char *sanitizer_failure;     // why a sanitized build that was due is missing, or NULL
};

struct build_request {
    const struct puzzle *puzzle;
    const struct problem *problem;
    const char *source; // as the user named it
    const char *cflags; // or NULL
    bool no_sanitizers;
};

bool program_of_source(struct program *program, const struct build_request *request,
                       GError **error);
void program_of_command(struct program *program, char *const *words);
void program_free(struct program *program);
