// Small SVG charts for the campaign's page.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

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
