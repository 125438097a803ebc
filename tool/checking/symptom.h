// What went wrong in one run of a fuzz target, read from its ending and its log.
#pragma once

#include "fuzz/check.h"
#include "tool/base/process.h"

struct symptom {
    // "disagreement", "sanitizer", "crash" or "hang"; NULL if nothing went wrong.
    const char *kind;
    // The same for failures of the same kind, and fit to be a file's name.
    char signature[SIGNATURE_MAX];
};

struct symptom symptom_of(struct ending ending, const char *log);

// The part of a log that tells a person what failed. Returns its length.
size_t telling_part(const char *log, const char **start);
