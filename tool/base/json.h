// Stored JSON files, through jansson.
#pragma once

#include "tool/base/files.h"

#include <jansson.h>

// NULL unless the file is an object whose format_version is from 1 to `newest`.
json_t *load_stored(const char *path, int newest, struct trouble *trouble);

// Releases the value.
void print_json(FILE *out, json_t *value);
bool save_json(const char *path, json_t *value, struct trouble *trouble);

json_t *json_of_strings(const struct strings *strings);
bool strings_of_json(json_t *array, struct strings *strings);

// A count for each answer, as an object such as {"-1": 5, "3": 2}. Bin 0 is -1, "no win".
json_t *json_of_answers(const uint64_t *counts, int bins);
bool answers_of_json(json_t *object, uint64_t *counts, int bins);
