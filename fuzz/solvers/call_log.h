// A log of the calls that solvers get, from which a finding's history is made.
#pragma once

#include "fuzz/solvers/activity.h"

// A single call, or one board of a batch.
struct call {
    uint32_t board; // its place in a list of boards
    uint32_t batch; // calls in a row that have the same number, above 0, are one batch
    uint32_t times; // that it is made in a row; 1 in a batch of several boards
    int limit;
    enum call_kind call_kind;
};

// As it is written to the log's file. A board follows, unless it is that of the entry before.
struct logged_call {
    struct call call;      // whose `board` and `times` are not set
    uint32_t times_before; // that the entry before was made
    int solver;            // its place
    size_t board_size;     // or 0
};

// It lies in shared memory, so a crash loses no call. A repeat is only counted, since a check for
// counters that wrap makes millions.
struct call_log {
    int file; // or 0 if no log is kept
    uint64_t entries;
    uint32_t times; // of the last entry
    bool is_closed; // the last entry, to repeats
    struct logged_call last;
    ts_board *last_board; // in the process that writes
};

// One call about these boards, of which there are several only in a batch.
void log_call(struct call_log *log, int solver, const ts_board *const *boards, size_t count,
              enum call_kind call_kind, int limit);
