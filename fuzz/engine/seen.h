// The boards that a campaign's workers have met, as a bit for each hash, in memory that they share.
// Two boards may have one bit, so a count of the new ones is never too high.
#pragma once

#include "fuzz/boards/puzzle.h"

#include <stdatomic.h>

// The file that holds the bits.
#define ENV_SEEN "TWINSOLVE_SEEN"

// A million boards are then counted 0.2% too low, and ten million 2%.
enum { SEEN_BYTES = 32 << 20 };

// Returns whether it had been seen.
static inline bool mark_as_seen(atomic_uchar *seen, const ts_board *board) {
    uint64_t hash = board_hash(board);
    unsigned char bit = (unsigned char)(1U << hash % CHAR_BIT);
    return atomic_fetch_or(&seen[hash / CHAR_BIT % SEEN_BYTES], bit) & bit;
}
