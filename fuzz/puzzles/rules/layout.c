#include "fuzz/puzzles/rules/layout.h"

#include <sys/mman.h>

static size_t page_size(void) {
    return (size_t)getpagesize();
}

static size_t page_count(void) {
    return (loaded.facts.board_size + page_size() - 1) / page_size();
}

static void open_layout(struct layout *layout) {
    size_t size = loaded.facts.board_size;
    if (size < LEAST_PAGED) {
        layout->bytes = must_allocate(size + (layout->has_room_past_end ? ROOM_PAST_END : 0), 1);
        return;
    }
    layout->pages = must_map(page_count() * page_size() + ROOM_PAST_END);
    layout->bytes = layout->pages + page_count() * page_size() - size;
    if (!layout->has_room_past_end)
        mprotect(layout->bytes + size, ROOM_PAST_END, PROT_NONE);
}

void clear_layout(struct layout *layout) {
    layout->board = 0;
    if (!layout->bytes)
        open_layout(layout);
    if (!layout->pages || madvise(layout->pages, page_count() * page_size(), MADV_DONTNEED) != 0)
        memset(must_have(layout->bytes), 0, loaded.facts.board_size);
}

// Of the pages that hold more than zeros. Only those in memory can, and the system says which those
// are. If it cannot, all are read.
uint64_t hash_of_layout(const struct layout *layout) {
    if (!layout->pages)
        return hash_words(0, layout->bytes, loaded.facts.board_size);
    unsigned char is_in_memory[page_count()];
    if (mincore(layout->pages, page_count() * page_size(), is_in_memory) != 0)
        memset(is_in_memory, 1, sizeof is_in_memory);
    uint64_t hash = 0;
    for (size_t page = 0; page < sizeof is_in_memory; page++) {
        const unsigned char *bytes = layout->pages + page * page_size();
        if (is_in_memory[page] & 1 && (*bytes || memcmp(bytes, bytes + 1, page_size() - 1) != 0))
            hash = hash_words(hash + page, bytes, page_size());
    }
    return hash;
}
