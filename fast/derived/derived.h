// `fast` for a file of rules: a BFS over packed positions, with a bitset of those seen.
//
// This file is compiled after the rules, in one translation unit with them, as C or as C++. So a
// move is inlined, and the loop over the moves is unrolled. Every name has the prefix ts_, to stay
// clear of the rules' own.
//
// A position is cut into fields, and each gets as many bits as the values met so far need:
//
//     struct ts_position   | row: 0 to 999 | col: 0 to 999 | walls_broken: 0 or 1 |   96 bits
//     its state            |    row (10)   |    col (10)   |   walls_broken (1)   |   21 bits
//
// Invariant: during one search, two positions have the same state if and only if they have the same
// bytes. A value that does not fit widens its field, and the board is then searched again from its
// start. The layout is kept for the next board. It only numbers positions, so no answer depends on
// it. Where a board needs too many bits, as a permutation does, a hash table numbers them instead.
//
//     rules.h     the calls into the rules          levels.h   the BFS, for moves that all cost one
//     packing.h   states, and their bitset          costs.h    the search by cost, and a best play
//     table.h     the hash table
#pragma once

#include "costs.h"
#include "levels.h"

// Puzzles that need the table on one board mostly need it on all, so the next few go straight
// to it.
enum { TS_SKIPPED_BOARDS = 32 };
static int ts_boards_to_skip;

static int ts_search_once(struct ts_search *search, bool is_packed) {
    search->start = -1;
    search->is_over_budget = false;
    search->positions = search->levels = search->widest = 0;
    if (TS_HAS_COST || search->play)
        return ts_search_by_cost(search, is_packed);
    return is_packed ? ts_search_packed_levels(search) : ts_search_table_levels(search);
}

// A search returns TS_RETRY when it has widened a field. So does this, if the layout grows too
// wide.
static int ts_search_by_packing(struct ts_search *search) {
    int answer = TS_RETRY;
    while (answer == TS_RETRY && ts_kept_layout.bits <= TS_MOST_BITS)
        answer = ts_search_once(search, true);
    return answer;
}

TS_LINKAGE_ __attribute__((visibility("default"))) void
ts_derived_search_(struct ts_search *search) {
    int answer = TS_RETRY;
    ts_current = search;
    if (ts_boards_to_skip > 0) {
        ts_boards_to_skip--;
    } else if (TS_CAN_PACK) {
        // Earlier boards may have widened fields that this one does not use, so it gets a new
        // layout if the old one will not do.
        for (bool is_new = false; answer == TS_RETRY && !is_new;) {
            is_new = !ts_kept_layout.has_values;
            answer = ts_search_by_packing(search);
            if (answer == TS_RETRY)
                __builtin_memset(&ts_kept_layout, 0, sizeof ts_kept_layout);
        }
        ts_boards_to_skip = answer == TS_RETRY ? TS_SKIPPED_BOARDS : 0;
    }
    search->answer = answer == TS_RETRY ? ts_search_once(search, false) : answer;
}
