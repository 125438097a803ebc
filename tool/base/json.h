// Stored JSON files, through jansson.
#pragma once

#include "tool/base/files.h"

#include <jansson.h>

// NULL unless the file is an object whose format_version is from 1 to `newest`.
json_t *load_stored(const char *path, int newest, GError **error);

// jansson gives none when memory runs out.
static inline const char *json_cause(const json_error_t *cause) {
    return *cause->text ? cause->text : "it is too large for this machine's memory";
}

// Both release the value.
char *text_of_json(json_t *value);
bool save_json(const char *path, json_t *value, GError **error);

json_t *json_of_text(const char *text); // which may not be UTF-8; JSON's null for NULL
json_t *json_of_strings(const GPtrArray *strings);
bool strings_of_json(json_t *array, GPtrArray *strings);         // adds them
const char *text_in_json(const json_t *object, const char *key); // "" if there is none

static inline json_int_t number_in_json(const json_t *object, const char *key) { // or 0
    return json_integer_value(json_object_get(object, key));
}

// A count for each answer, as an object such as {"-1": 5, "3": 2}. Bin 0 is -1, "no win".
json_t *json_of_answers(const uint64_t *counts, int bins);
bool answers_of_json(json_t *object, uint64_t *counts, int bins);
