// Memory for the user's struct. It may have many megabytes, of which a small board sets a few
// pages. So a large one is cleared by giving its pages back, and is filled by a pass of the format
// wherever it is needed, and never copied.
#pragma once

#include "fuzz/puzzles/rules/module.h"

enum { LEAST_PAGED = 256 << 10 }; // a smaller struct is handled whole
enum { ROOM_PAST_END = 64 << 10 };

struct layout {
    unsigned char *bytes; // the struct, which ends where a page does
    unsigned char *pages; // only if it is paged
    uint64_t board;       // the hash of the one that it holds, or 0
    // The bytes past its end are there to overrun, so that the format can be told that it does. A
    // solver gets a fault instead.
    bool has_room_past_end;
};

void clear_layout(struct layout *layout); // which may be all zeros, and is then allocated
uint64_t hash_of_layout(const struct layout *layout);
