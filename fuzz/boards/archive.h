// A search for strong boards that needs no knowledge of the puzzle.
//
// It keeps the latest board of each answer, and edits those. An engine keeps the first, so it edits
// the same few for ever; the latest moves over all boards of that answer, and meets more ways up.
// For each of several budgets, one climb seeks the longest play. Its boards are all much alike, so
// *short climbs* go a little way from one good fresh board after another, and keep its sizes. They
// seek a long play among many positions, where two that a solver mistakes for each other matter
// most. Boards may differ a millionfold in their cost, so the sources of boards share out work, not
// turns, and so do the budgets.
#pragma once

#include "fuzz/boards/climb.h"

enum source_of_boards {
    FROM_ENGINE,  // an edit of the input that the engine chose
    FROM_SMALL,   // a fresh small board
    FROM_EXTREME, // a fresh one of any size
    FROM_ANSWER,  // an edit of the latest board of any answer
    FROM_CLIMB,   // or of a climb's
    FROM_SHORT_CLIMB,
    FROM_MEASURE, // or of the latest that was largest in some measure, such as its positions
    FROM_RARE,    // or of the latest that took the solver's rarest edge
    BOARD_SOURCES,
};

enum { BUDGET_STEPS = 6 }; // each is eight times the one before
enum { ANSWER_SLOTS = 288, EDGE_SLOTS = 32, MOST_EDGES = 4096 };
enum {
    FIRST_CLIMB_SLOT = ANSWER_SLOTS + MEASURES_MAX,
    FIRST_SHORT_SLOT = FIRST_CLIMB_SLOT + BUDGET_STEPS,
    FIRST_EDGE_SLOT = FIRST_SHORT_SLOT + BUDGET_STEPS,
    SLOTS = FIRST_EDGE_SLOT + EDGE_SLOTS,
};

// It starts as zeros, and has no pointers, so a harness and a mutator can share it. A board for
// each slot follows it.
struct archive {
    // Of the latest board.
    alignas(16) enum source_of_boards source;
    int slot;   // that it came from, or -1
    int budget; // from 0 to BUDGET_STEPS - 1
    uint64_t hash;
    struct survey survey;
    struct features features;
    bool has_features;
    bool is_record; // no answer so far was as long

    uint64_t work, over_budget; // in all
    uint64_t turn_end;
    int longest;
    struct random random;
    uint64_t spent[BOARD_SOURCES], spent_at_budget[BUDGET_STEPS];
    uint64_t least_spent; // of any slot, when one was last chosen
    struct climb climbs[BUDGET_STEPS], short_climbs[BUDGET_STEPS];
    int64_t work_of_starts[BUDGET_STEPS]; // of each short climb, less that of its edits
    // Set by a harness: a check takes so much work, and so many times that of the board's search.
    int check_work, check_factor;
    int64_t unchecked; // work of the climbs, since one of their boards was checked

    bool has_edges;
    uint64_t takers[MOST_EDGES]; // the boards so far that took each edge
    struct archive_slot {
        bool is_filled;
        int measure; // or the edge
        int positions;
        uint64_t spent; // or the edge's turns
        size_t length;  // of its text, if the puzzle has that at hand
    } slots[SLOTS];
};

// A board that is larger is not kept.
static inline size_t slot_size(const struct rules *rules) {
    enum { MOST_BYTES = 128 << 10 };
    return rules->board_size < MOST_BYTES ? rules->board_size : MOST_BYTES;
}

static inline size_t archive_size(const struct rules *rules) {
    return sizeof(struct archive) + SLOTS * slot_size(rules);
}

// Makes the next board, unless it is the engine's turn. Returns whether it did.
bool archive_next(struct archive *archive, struct random *random, bool has_engine, ts_board *board);
// Searches that board, and takes note of it. False if it is over its budget.
bool archive_try(struct archive *archive, const ts_board *board);
// The same for a board from elsewhere, which has no budget.
void archive_add(struct archive *archive, enum source_of_boards source, const ts_board *board);
// Whether the latest board is worth a check, which is then counted. A climb's steps may cost far
// less than that, so it takes several for each.
bool archive_wants_check(struct archive *archive);
// Takes note of the solver's coverage on the latest board: a counter for each edge.
void archive_note_edges(struct archive *archive, const ts_board *board, const uint8_t *counters,
                        size_t count);
