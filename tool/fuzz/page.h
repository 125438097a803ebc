// report.html: one file, with no script and nothing to fetch.
#pragma once

#include "tool/fuzz/record.h"

void print_page(FILE *out, const struct record *record, const char *campaign);
