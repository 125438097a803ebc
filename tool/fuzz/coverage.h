// Line and branch coverage of the code under test, by llvm-cov.
#pragma once

#include "tool/checking/subject.h"

// An object with the totals and `files`, each with its lines that these boards never reach. If it
// cannot be measured, an object whose `unmeasured` says why.
json_t *measure_coverage(const struct subject *subject, const struct puzzle *puzzle,
                         const GPtrArray *boards);
// The totals in a sentence.
char *describe_coverage(const json_t *coverage);
