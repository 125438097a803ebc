// How good someone's folder of tests is.
#pragma once

#include "tool/boards/collection.h"

struct audit {
    const struct puzzle *puzzle;
    const struct problem *problem;
    size_t files;
    // Each is a line for a person to read.
    GPtrArray *illegal, *wrong_answers, *notes;
    size_t duplicates, unanswered; // among the notes
    struct collection *tests;      // the legal, distinct ones, studied
    struct collection *corpus;     // to point at
};

// A test is NAME.in, with its answer in NAME.out or NAME.ans.
bool audit_run(struct audit *audit, const char *folder, GError **error);
void audit_free(struct audit *audit);
