// What stands behind the harness: its settings, its counters, and the spooling of failures. With no
// campaign to report to, it only checks boards.
#pragma once

#include "fuzz/check.h"
#include "fuzz/input.h"

struct session {
    struct checker *checker;
    struct input input;
    ts_board *board; // in hand
    struct counters *counters;
    const char *spool; // or NULL
    bool keep_going;
    bool has_started; // this process has made an execution
};

// Ends the process if it cannot.
struct session *session_start(const struct puzzle *puzzle);

void session_take_input(struct session *session, const uint8_t *data, size_t size);
const ts_board *session_next_board(struct session *session); // NULL after the last

// Spools the failure. True if the campaign wants to go on, and has the board.
bool session_carries_on_after(struct session *session, const struct verdict *verdict);
void session_explain(const struct session *session, const struct verdict *verdict);
// Counts the board as done, and rewards the engine for its features.
void session_count(struct session *session, const struct verdict *verdict);
