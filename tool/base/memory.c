#include "tool/base/memory.h"

#include <stdarg.h>
#include <string.h>

void *must_have(void *allocated) {
    if (!allocated) {
        fputs("twinsolve: out of memory\n", stderr);
        exit(EXIT_BROKEN);
    }
    return allocated;
}

void *allocate(size_t count, size_t size) {
    return must_have(calloc(count ? count : 1, size));
}

void *with_room(void *items, size_t count, size_t size) {
    bool is_full = (count & (count - 1)) == 0;
    return must_have(is_full ? reallocarray(items, 2 * count + 2, size) : items);
}

void strings_add(struct strings *strings, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    *APPEND(strings) = must_have(length < 0 ? NULL : text);
    strings->items[strings->count] = NULL;
}

void strings_add_all(struct strings *strings, const char *const *texts) {
    for (; *texts; texts++)
        strings_add(strings, "%s", *texts);
}

void strings_merge(struct strings *strings, const struct strings *more) {
    for (size_t m = 0; m < more->count; m++) {
        size_t i = 0;
        while (i < strings->count && strcmp(strings->items[i], more->items[m]) != 0)
            i++;
        if (i == strings->count)
            strings_add(strings, "%s", more->items[m]);
    }
}

void strings_free(struct strings *strings) {
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (struct strings){0};
}

FILE *draft_open(struct draft *draft) {
    return draft->out = must_have(open_memstream(&draft->text, &draft->size));
}

char *draft_close(struct draft *draft) {
    return must_have(fclose(draft->out) == 0 ? draft->text : NULL);
}

// Where the hash is or would go. A 0 marks a free slot, so a hash of 0 is stored as 1.
static uint64_t *slot_of(const struct hashes *hashes, uint64_t hash) {
    hash += hash == 0;
    size_t slot = hash & (hashes->capacity - 1);
    while (hashes->slots[slot] != 0 && hashes->slots[slot] != hash)
        slot = (slot + 1) & (hashes->capacity - 1);
    return &hashes->slots[slot];
}

bool hashes_have(const struct hashes *hashes, uint64_t hash) {
    return hashes->count > 0 && *slot_of(hashes, hash) != 0;
}

bool hashes_add(struct hashes *hashes, uint64_t hash) {
    if (hashes_have(hashes, hash))
        return false;
    if (4 * hashes->count >= 3 * hashes->capacity) {
        struct hashes grown = {NULL, hashes->count, hashes->capacity ? 2 * hashes->capacity : 256};
        grown.slots = allocate(grown.capacity, sizeof *grown.slots);
        for (size_t i = 0; i < hashes->capacity; i++)
            if (hashes->slots[i] != 0)
                *slot_of(&grown, hashes->slots[i]) = hashes->slots[i];
        free(hashes->slots);
        *hashes = grown;
    }
    *slot_of(hashes, hash) = hash + (hash == 0);
    hashes->count++;
    return true;
}

void hashes_free(struct hashes *hashes) {
    free(hashes->slots);
    *hashes = (struct hashes){0};
}
