#include "suite/base/memory.h"

#include <stdarg.h>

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

// 0 marks a free slot.
static bool place(uint64_t *slots, size_t capacity, uint64_t hash) {
    size_t slot = hash & (capacity - 1);
    while (slots[slot] != 0 && slots[slot] != hash)
        slot = (slot + 1) & (capacity - 1);
    bool is_new = slots[slot] == 0;
    slots[slot] = hash;
    return is_new;
}

bool hashes_add(struct hashes *hashes, uint64_t hash) {
    if (4 * hashes->count >= 3 * hashes->capacity) {
        size_t capacity = hashes->capacity ? 2 * hashes->capacity : 256;
        uint64_t *slots = allocate(capacity, sizeof *slots);
        for (size_t i = 0; i < hashes->capacity; i++)
            if (hashes->slots[i] != 0)
                place(slots, capacity, hashes->slots[i]);
        free(hashes->slots);
        *hashes = (struct hashes){slots, hashes->count, capacity};
    }
    bool is_new = place(hashes->slots, hashes->capacity, hash ? hash : 1);
    hashes->count += is_new;
    return is_new;
}

void hashes_free(struct hashes *hashes) {
    free(hashes->slots);
    *hashes = (struct hashes){0};
}
