// The two uses of GLib's containers that come up everywhere.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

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
    for (guint i = 0; i < more->len; i++)
        if (!strings_have(strings, more->pdata[i]))
            g_ptr_array_add(strings, g_strdup(more->pdata[i]));
}

static inline char *strings_join(const GPtrArray *strings, const char *separator) {
    GString *joined = g_string_new("");
    for (guint i = 0; i < strings->len; i++)
        g_string_append_printf(joined, "%s%s", i ? separator : "", (const char *)strings->pdata[i]);
    return g_string_free(joined, false);
}

// A table that owns its keys, which are strings.
static inline GHashTable *string_set_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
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
