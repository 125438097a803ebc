// A search for strong boards that needs no knowledge of the puzzle.
//
// It keeps the latest board of each answer, and edits those. An engine keeps the first, so it edits
// the same few for ever; the latest moves over all boards of that answer, and meets more ways up.
// Boards may differ a millionfold in their cost, so its sources of boards share out work, not
// turns.
#pragma once

#include "fuzz/boards/puzzle.h"

enum source_of_boards {
    FROM_ENGINE,  // an edit of the input that the engine chose
    FROM_SMALL,   // a fresh small board
    FROM_EXTREME, // a fresh one of any size
    FROM_ANSWER,  // an edit of the latest board of any answer
    FROM_LONGEST, // or of one of the longest answers
    FROM_MEASURE, // or of the latest that was largest in some measure
    FROM_RARE,    // or of the latest that took the solver's rarest edge
    BOARD_SOURCES,
};

enum { ANSWER_SLOTS = 288, EDGE_SLOTS = 32, MOST_EDGES = 4096 };
enum { FIRST_EDGE_SLOT = ANSWER_SLOTS + MEASURES_MAX, SLOTS = FIRST_EDGE_SLOT + EDGE_SLOTS };

// It starts as zeros, and has no pointers, so a harness and a mutator can share it. A board for
// each slot follows it.
struct archive {
    alignas(16) enum source_of_boards source; // of the current board
    int slot;                                 // that it came from, if that is FROM_ANSWER
    uint64_t spent[BOARD_SOURCES];
    uint64_t least_spent; // of any slot, when one was last chosen
    bool has_edges;
    uint64_t takers[MOST_EDGES]; // the boards so far that took each edge
    struct archive_slot {
        bool is_filled;
        int measure;
        uint64_t spent;
    } slots[FIRST_EDGE_SLOT];
    struct edge_slot {
        bool is_filled;
        int edge;
        uint64_t turns;
    } edge_slots[EDGE_SLOTS];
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
// Takes note of the board that was tried. Returns its cost.
int archive_note(struct archive *archive, const ts_board *board, const struct features *features);
// Takes note of the solver's coverage on that board: a counter for each edge.
void archive_note_edges(struct archive *archive, const ts_board *board, const uint8_t *counters,
                        size_t count);
