// How good someone's folder of tests is.
#pragma once

#include "tool/corpus/collection.h"

struct audit {
    const struct puzzle *puzzle;
    const struct problem *problem;
    size_t files;
    // Each is a line for a person to read.
    struct strings illegal, wrong_answers, duplicates, unanswered, untidy;
    struct collection tests;  // the legal, distinct ones, studied
    struct collection corpus; // to point at
};

// A test is NAME.in, with its answer in NAME.out or NAME.ans.
bool audit_run(struct audit *audit, const char *folder, struct trouble *trouble);
void audit_free(struct audit *audit);
