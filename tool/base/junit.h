// Results as JUnit XML, within the schema that Jenkins uses.
#pragma once

#include "tool/base/error.h"

struct test_case {
    const char *suite, *name;
    double seconds;
    enum { CASE_PASSED, CASE_FAILED, CASE_SKIPPED, CASE_ERROR } result;
    const char *message, *detail; // unless it passed; the second may be NULL
};

struct junit {
    char *title;
    GArray *cases; // a suite's cases follow one another
    GStringChunk *texts;
    const char *source; // where the cases came from, or NULL
};

struct junit *junit_new(const char *command);
void junit_free(struct junit *junit);
void junit_add(struct junit *junit, struct test_case test); // copies its texts

bool may_write_junit(const char *path, const char *command, GError **error);
// A job's error becomes a case of its own, so that an earlier green report never outlives a bad
// run.
bool junit_write(struct junit *junit, const char *path, GError **error);
