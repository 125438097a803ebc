// What stands behind the harness: its settings, its counters, and the saving of failures. With no
// campaign to report to, it only checks boards.
#pragma once

#include "fuzz/boards/input.h"
#include "fuzz/check/check.h"
#include "fuzz/engine/seen.h"

struct session {
    struct checker *checker; // NULL until this process has its first board
    struct input input;
    ts_board *board; // the current one
    struct counters *counters;
    atomic_uchar *seen;
    const char *pending;         // or NULL
    struct feature_set rewarded; // that need not be again
    bool keep_going;
};

// Ends the process if it cannot.
struct session *session_start(const struct puzzle *puzzle);

void session_take_input(struct session *session, const uint8_t *data, size_t size);
const ts_board *session_next_board(struct session *session); // NULL after the last

// Saves the failure. True if the campaign wants to go on, and has the board.
bool session_carries_on_after(struct session *session, const struct verdict *verdict);
void session_explain(const struct session *session, const struct verdict *verdict);
// Counts the board as done, and rewards the engine for its features.
void session_count(struct session *session, const struct verdict *verdict);

// Makes a feature, from 0 to FEATURES - 1, count as coverage.
void reward_feature(int feature);
// Only AFL++'s targets have this. It hands over the edges that were taken since its last call.
[[gnu::weak]] void give_edges_to_afl(void);
