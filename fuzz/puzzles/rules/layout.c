// Memory for the user's struct. It may have many megabytes, of which a small board sets a few
// pages. So a large one is cleared by giving its pages back, and is filled by a pass of the format
// wherever it is needed, and never copied.
#include "fuzz/puzzles/rules/rules.h"

#include <sys/mman.h>

enum { LEAST_PAGED = 256 << 10 }; // a smaller struct is handled whole

struct layout {
    unsigned char *bytes; // the struct, which ends where a page does
    unsigned char *pages; // only if it is paged
    uint64_t board;       // its hash, or 0
};

static struct layout formatted, lent, *places;
static struct layout *filled = &formatted; // by the next pass
static size_t place_count;

static bool is_paged(void) {
    return loaded.facts.board_size >= LEAST_PAGED;
}

static size_t page_size(void) {
    return (size_t)getpagesize();
}

static size_t page_count(void) {
    return (loaded.facts.board_size + page_size() - 1) / page_size();
}

// What follows the struct is the format's to overrun, so that it can be told so. A solver gets a
// fault.
static void open_layout(struct layout *layout) {
    size_t room = layout == &formatted ? ROOM_PAST_END : 0;
    if (!is_paged()) {
        layout->bytes = must_allocate(loaded.facts.board_size + room, 1);
        return;
    }
    size_t size = page_count() * page_size();
    layout->pages = must_map(size + ROOM_PAST_END);
    layout->bytes = layout->pages + size - loaded.facts.board_size;
    if (!room)
        mprotect(layout->pages + size, ROOM_PAST_END, PROT_NONE);
}

unsigned char *blank_struct(void) {
    filled->board = 0;
    if (!filled->bytes)
        open_layout(filled);
    if (!is_paged() || madvise(filled->pages, page_count() * page_size(), MADV_DONTNEED) != 0)
        memset(filled->bytes, 0, loaded.facts.board_size);
    return filled->bytes;
}

void note_struct(const ts_board *board) {
    filled->board = rules_board(board)->hash;
}

static const void *fill(struct layout *layout, const ts_board *board) {
    filled = layout;
    if (layout->board != rules_board(board)->hash)
        list_fields(board, NULL, NULL);
    filled = &formatted;
    return layout->bytes;
}

const struct ts_puzzle *users_struct(const ts_board *board) {
    return rules_board(board)->laid_out ? rules_board(board)->laid_out : fill(&formatted, board);
}

const void *lay_out_struct(ts_board *board, size_t place) {
    if (place >= place_count) {
        places = must_grow(places, 2 * (place + 1) * sizeof *places);
        memset(places + place_count, 0, (2 * (place + 1) - place_count) * sizeof *places);
        place_count = 2 * (place + 1);
    }
    return ((struct rules_board *)board)->laid_out = fill(&places[place], board);
}

// A hash of the pages that are in memory and hold more than zeros, which are those that were set.
// The system says which are in memory. If it cannot, all are read.
static uint64_t hash_of_lent(void) {
    if (!is_paged())
        return hash_words(0, lent.bytes, loaded.facts.board_size);
    unsigned char is_in_memory[page_count()];
    if (mincore(lent.pages, page_count() * page_size(), is_in_memory) != 0)
        memset(is_in_memory, 1, sizeof is_in_memory);
    uint64_t hash = 0;
    for (size_t page = 0; page < sizeof is_in_memory; page++) {
        const unsigned char *bytes = lent.pages + page * page_size();
        if (is_in_memory[page] & 1 && (*bytes || memcmp(bytes, bytes + 1, page_size() - 1) != 0))
            hash = hash_words(hash + page, bytes, page_size());
    }
    return hash;
}

static uint64_t hash_when_lent;

const void *lend_struct(const ts_board *board) {
    fill(&lent, board);
    hash_when_lent = hash_of_lent();
    return lent.bytes;
}

bool is_struct_as_lent(const ts_board *) {
    bool is_same = hash_of_lent() == hash_when_lent;
    lent.board = is_same ? lent.board : 0;
    return is_same;
}
