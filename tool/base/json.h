// Stored JSON files, through jansson.
#pragma once

#include "tool/base/files.h"

#include <jansson.h>

// So "I" in the formats of json_pack() and json_unpack() can stand for a count.
static_assert(sizeof(json_int_t) == sizeof(uint64_t), "jansson has 64-bit integers");

// The file must be an object whose format_version is from 1 to `newest`. Sets *root if it is JSON.
const struct error *load_stored(const char *path, int newest, json_t **root);

// jansson gives none when memory runs out.
static inline const char *json_cause(const json_error_t *cause) {
    return *cause->text ? cause->text : "it is too large for this machine's memory";
}

// Both release the value.
char *text_of_json(json_t *value);
void save_json(const char *path, json_t *value);

json_t *json_of_text(const char *text); // which may not be UTF-8; JSON's null for NULL
json_t *json_of_strings(const GPtrArray *strings);
bool strings_of_json(json_t *array, GPtrArray *strings);         // adds them
const char *text_in_json(const json_t *object, const char *key); // "" if there is none

static inline const char *optional_text(const json_t *object, const char *key) { // or NULL
    return intern(json_string_value(json_object_get(object, key)));
}

static inline uint64_t number_in_json(const json_t *object, const char *key) { // or 0
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

static inline void set_number(json_t *object, const char *key, uint64_t number) {
    json_object_set_new(object, key, json_integer((json_int_t)number));
}

// As json_object_foreach(), and it declares the two variables.
#define FOR_EACH_KEY(key, value, object)                                                           \
    for (const char *(key) = json_object_iter_key(json_object_iter(object)); key; (key) = NULL)    \
        for (json_t * (value);                                                                     \
             (key) && ((value) = json_object_iter_value(json_object_key_to_iter(key)));            \
             (key) = json_object_iter_key(                                                         \
                 json_object_iter_next(object, json_object_key_to_iter(key))))

// A count for each answer, as an object such as {"-1": 5, "3": 2}. Bin 0 is -1, "no win".
json_t *json_of_answers(const uint64_t *counts, int bins);
bool answers_of_json(json_t *object, uint64_t *counts, int bins);
