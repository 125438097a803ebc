// report.html, and its charts.
#pragma once

#include "tool/commands/fuzz/record.h"

// One file, with no script and nothing to fetch.
void print_page(FILE *out, const struct record *record, const char *campaign);

struct point {
    double x, y;
};

struct series {
    const char *colour;
    struct point *items;
    size_t count;
};

void print_line_chart(FILE *out, const char *title, const struct series *series, size_t count);

// A bar for each answer, on a scale of powers of ten. Bin 0 is "no win".
void print_answer_chart(FILE *out, const char *title, const uint64_t *counts, int bins);
