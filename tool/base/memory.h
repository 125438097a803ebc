// Allocation for the jobs. When memory runs out the program ends with EXIT_BROKEN; every file is
// written atomically, so that loses nothing.
#pragma once

#include "tool/base/error.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((returns_nonnull)) void *must_have(void *allocated);
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size); // zeroed

// Makes room for one more item in an array that only this function has sized.
__attribute__((returns_nonnull)) void *with_room(void *items, size_t count, size_t size);

// The next free item of a struct with `items` and `count`.
#define APPEND(list)                                                                               \
    ((list)->items = with_room((list)->items, (list)->count, sizeof *(list)->items),               \
     &(list)->items[(list)->count++])

// Owned strings. A NULL follows the last, so `items` can be an argv.
struct strings {
    char **items;
    size_t count;
};

PRINTF_LIKE(2) void strings_add(struct strings *strings, const char *format, ...);
void strings_add_all(struct strings *strings, const char *const *texts); // up to a NULL
void strings_merge(struct strings *strings, const struct strings *more); // those that it lacks
void strings_free(struct strings *strings);

// Text that is printed to memory first. Do not move it while it is open.
struct draft {
    FILE *out;
    char *text;
    size_t size;
};

FILE *draft_open(struct draft *draft);
char *draft_close(struct draft *draft); // returns `text`, to be freed

// A set of well-mixed 64-bit hashes.
struct hashes {
    uint64_t *slots;
    size_t count, capacity;
};

bool hashes_add(struct hashes *hashes, uint64_t hash); // false if it was there
bool hashes_have(const struct hashes *hashes, uint64_t hash);
void hashes_free(struct hashes *hashes);
