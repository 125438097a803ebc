// A command's results for other programs: as JUnit XML, within the schema that Jenkins uses, and as
// Markdown for a pull request. Whatever came from a user or a solver stays text.
#pragma once

#include "tool/base/json.h"

struct test_case {
    const char *suite, *name;
    double seconds;
    enum { CASE_PASSED, CASE_FAILED, CASE_SKIPPED, CASE_ERROR } result;
    const char *message, *detail; // unless it passed; the second may be NULL
};

struct results {
    const char *command;
    const char *junit, *json, *markdown; // paths, or NULL
    const char *source;                  // where the cases came from, or NULL
    const char *summary;                 // for the Markdown, or NULL
    GArray *cases;                       // a suite's cases follow one another
};

// Rows for a command's table of flags.
// clang-format off
#define JUNIT_FLAG(results) {"junit", "FILE", "write the results as JUnit XML", .text = &(results).junit}
#define MARKDOWN_FLAG(results) {"markdown", "FILE", "append a summary for a pull request", .text = &(results).markdown}
// clang-format on

// Call this before the work, so that none is wasted on a path that is refused. The JUnit and JSON
// files then say that the command did not finish, so however it ends, no earlier pass remains.
// The JUnit and the Markdown are written as it ends, and its error becomes a case of its own.
void results_open(struct results *results);
last_step results_reset; // only says that it did not finish
void results_add(struct results *results, struct test_case test);
void results_write_json(const struct results *results, json_t *fields); // takes them
