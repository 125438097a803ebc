// Runs a compiler on someone's source, and tells their mistakes from the machine's.
#pragma once

#include "tool/base/process.h"

// Splits the text as a shell would, and adds the words. It may be NULL or empty.
bool add_words(GPtrArray *arguments, const char *text, GError **error);

// A whole one, and not only one of its checks.
bool turns_sanitizer_off(const char *flags);

struct compilation {
    struct process process;
    int log;
    const char *compiler;
};

bool compilation_start(struct compilation *compilation, struct command *command, GError **error);
// Waits for it, and returns what it printed. If it failed, sets the error, with that as the cause.
const char *compilation_finish(struct compilation *compilation, const char *source, GError **error);
