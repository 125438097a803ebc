// Runs a compiler on someone's source, and tells their mistakes from the machine's.
#pragma once

#include "tool/base/process.h"

// Splits the text as a shell would, and adds the words. It may be NULL or empty.
void add_words(GPtrArray *arguments, const char *text);

// A whole one, and not only one of its checks.
bool turns_sanitizer_off(const char *flags);

struct compilation {
    struct process process;
    int log;
    const char *compiler;
    const char *printed; // once it has finished
};

void compilation_start(struct compilation *compilation, struct command *command);
// Waits for it. If it failed, the error has what it printed as the cause.
const struct error *compilation_finish(struct compilation *compilation, const char *source);
