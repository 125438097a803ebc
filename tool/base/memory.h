// How the tool keeps things in memory, on top of GLib.
//
// Names, paths and sentences are *interned*: each is stored once, and is never freed. So they can
// be nested and kept freely, and equal ones have one address. A function gives such a text as
// `const char *`. It gives a text that may be large, and is to be freed, as `char *`.
#pragma once

#include <glib.h>
#include <stdint.h>

// Each gives NULL for NULL. The second frees its text.
const char *intern(const char *text);
const char *interned(char *text);

#define formatted(...) interned(g_strdup_printf(__VA_ARGS__))
#define joined(...) interned(g_strconcat(__VA_ARGS__, NULL))
#define chomped(text) interned(g_strchomp(g_strdup(text)))     // without blanks at its end
#define valid_text(text) interned(g_utf8_make_valid(text, -1)) // as UTF-8
#define text_of(string) interned(g_string_free(string, false)) // frees the GString

#define NEW(type, ...) ((type *)g_memdup2(&(type){__VA_ARGS__}, sizeof(type)))

// Marks memory that is needed until the command ends, so that a leak checker passes it by.
void *lasting(void *memory);

// A loop over a GPtrArray. NULL is an empty one.
#define FOR_EACH(type, item, list) FOR_EACH_WHILE (type, item, list, true)
#define FOR_EACH_WHILE(type, item, list, condition)                                                \
    for (struct cursor item##_at = {list, 0}; item##_at.array; item##_at.array = NULL)             \
        for (typeof(type)(item); (condition) && item##_at.index < item##_at.array->len &&          \
                                 ((item) = item##_at.array->pdata[item##_at.index++], true);)
struct cursor {
    const GPtrArray *array;
    guint index;
};

// A list that owns its strings.
static inline GPtrArray *strings_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

#define strings_add(strings, ...) g_ptr_array_add(strings, g_strdup_printf(__VA_ARGS__))

// Up to a NULL.
static inline void strings_add_all(GPtrArray *strings, const char *const *texts) {
    for (; *texts; texts++)
        g_ptr_array_add(strings, g_strdup(*texts));
}

#define strings_add_each(strings, ...)                                                             \
    strings_add_all(strings, (const char *const[]){__VA_ARGS__, NULL})

static inline bool strings_have(const GPtrArray *strings, const char *text) {
    return g_ptr_array_find_with_equal_func((GPtrArray *)strings, text, g_str_equal, NULL);
}

// Adds those that it lacks.
static inline void strings_merge(GPtrArray *strings, const GPtrArray *more) {
    FOR_EACH (const char *, text, more)
        if (!strings_have(strings, text))
            strings_add_each(strings, text);
}

static inline const char *strings_join(const GPtrArray *strings, const char *separator) {
    GString *all = g_string_new("");
    for (guint i = 0; i < strings->len; i++)
        g_string_append_printf(all, "%s%s", i ? separator : "", (const char *)strings->pdata[i]);
    return text_of(all);
}

// A table whose keys are 64-bit hashes, such as those of boards.
static inline GHashTable *hashes_new(void) {
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

static inline bool hashes_have(GHashTable *hashes, uint64_t hash) {
    return g_hash_table_contains(hashes, &hash);
}

// False if it was there.
static inline bool hashes_add(GHashTable *hashes, uint64_t hash) {
    return !hashes_have(hashes, hash) && g_hash_table_add(hashes, g_memdup2(&hash, sizeof hash));
}

// The same table as a set of interned texts.
static inline bool texts_add(GHashTable *texts, const char *text) {
    return hashes_add(texts, (uintptr_t)text);
}
