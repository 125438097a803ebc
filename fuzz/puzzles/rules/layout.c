// Memory for the user's struct. It may have many megabytes, of which a small board sets a few
// pages. The format may write anywhere in it, so the system is asked which pages have been touched,
// and only those are cleared, copied and compared.
#include "fuzz/puzzles/rules/rules.h"

#include <sys/mman.h>
#include <sys/resource.h>

// A smaller struct is handled whole. A page that is given back costs about this many clearings.
enum { LEAST_PAGED = 128 << 10, CLEARINGS_A_FAULT = 64 };

struct layout {
    unsigned char *bytes; // the struct, which ends where a page does
    uint64_t board;       // its hash, or 0
    // Only if it is paged.
    unsigned char *pages;
    uint32_t *touched; // the numbers of those that may hold more than zeros
    size_t touched_count, clearings;
    long faults; // of this process, when they were listed
};

static struct layout formatted, lent, *places;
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
    layout->touched = must_allocate(page_count(), sizeof *layout->touched);
    if (!room)
        mprotect(layout->pages + size, ROOM_PAST_END, PROT_NONE);
}

// The first touch of a page is a fault, so with no new fault there is nothing to ask. A page stays
// on the list even if it is swapped out.
static void list_touched(struct layout *layout) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    if (used.ru_minflt == layout->faults)
        return;
    layout->faults = used.ru_minflt;
    unsigned char is_touched[page_count()];
    if (mincore(layout->pages, page_count() * page_size(), is_touched) != 0)
        memset(is_touched, 1, sizeof is_touched);
    for (size_t i = 0; i < layout->touched_count; i++)
        is_touched[layout->touched[i]] = 1;
    layout->touched_count = 0;
    for (uint32_t page = 0; page < sizeof is_touched; page++)
        if (is_touched[page] & 1)
            layout->touched[layout->touched_count++] = page;
}

// Now and then all pages are given back, or one large board would slow every small one after it.
static void clear(struct layout *layout) {
    enum { FEW_PAGES = 16 };
    layout->board = 0;
    if (!layout->bytes)
        open_layout(layout);
    if (!is_paged()) {
        memset(layout->bytes, 0, loaded.facts.board_size);
    } else if (layout->touched_count > FEW_PAGES && ++layout->clearings >= CLEARINGS_A_FAULT) {
        madvise(layout->pages, page_count() * page_size(), MADV_DONTNEED);
        layout->touched_count = layout->clearings = 0;
    }
    for (size_t i = 0; i < layout->touched_count; i++)
        memset(layout->pages + layout->touched[i] * page_size(), 0, page_size());
}

unsigned char *blank_struct(void) {
    clear(&formatted);
    return formatted.bytes;
}

void note_struct(const ts_board *board) {
    if (board)
        formatted.board = rules_board(board)->hash;
    else if (is_paged())
        list_touched(&formatted);
}

const struct ts_puzzle *users_struct(const ts_board *board) {
    if (rules_board(board)->laid_out)
        return rules_board(board)->laid_out;
    if (formatted.board != rules_board(board)->hash)
        list_fields(board, NULL, NULL);
    return (const struct ts_puzzle *)formatted.bytes;
}

static const void *copy_struct(struct layout *layout, const ts_board *board) {
    if (layout->board == rules_board(board)->hash)
        return layout->bytes;
    const struct ts_puzzle *made = users_struct(board);
    clear(layout);
    for (size_t i = 0; i < formatted.touched_count; i++) {
        size_t offset = formatted.touched[i] * page_size();
        memcpy(layout->pages + offset, formatted.pages + offset, page_size());
    }
    if (is_paged())
        list_touched(layout);
    else
        memcpy(layout->bytes, made, loaded.facts.board_size);
    layout->board = rules_board(board)->hash;
    return layout->bytes;
}

const void *lay_out_struct(ts_board *board, size_t place) {
    if (place >= place_count) {
        places = must_grow(places, 2 * (place + 1) * sizeof *places);
        memset(places + place_count, 0, (2 * (place + 1) - place_count) * sizeof *places);
        place_count = 2 * (place + 1);
    }
    ((struct rules_board *)board)->laid_out = NULL;
    return ((struct rules_board *)board)->laid_out = copy_struct(&places[place], board);
}

const void *lend_struct(const ts_board *board) {
    return copy_struct(&lent, board);
}

bool is_struct_as_lent(const ts_board *board) {
    const void *made = users_struct(board);
    bool is_same = is_paged() || memcmp(lent.bytes, made, loaded.facts.board_size) == 0;
    if (is_paged())
        list_touched(&lent);
    for (size_t i = 0; is_same && i < lent.touched_count; i++) {
        size_t offset = lent.touched[i] * page_size();
        is_same = memcmp(lent.pages + offset, formatted.pages + offset, page_size()) == 0;
    }
    if (is_paged())
        list_touched(&formatted); // reading a page touches it too
    lent.board = is_same ? lent.board : 0;
    return is_same;
}
