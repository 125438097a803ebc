// The benchmark's results for a person, and its gates.
#pragma once

#include "tool/bench/compare.h"

void print_table(FILE *out, const struct table *table);
// Each returns whether its gate holds. A minimum of 0 and a negative maximum are no gate.
bool print_speedups(FILE *out, const GArray *tables, double min_speedup);
bool print_differences(FILE *out, const GArray *differences, double max_slowdown);
