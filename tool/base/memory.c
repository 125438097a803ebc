#include "tool/base/memory.h"

const char *intern(const char *text) {
    static GStringChunk *all;
    all = all ? all : g_string_chunk_new(1 << 16);
    return text ? g_string_chunk_insert_const(all, text) : NULL;
}

const char *interned(char *text) {
    g_autofree char *given = text;
    return intern(given);
}

void *lasting(void *memory) {
    static GSList *all;
    all = g_slist_prepend(all, memory);
    return memory;
}
