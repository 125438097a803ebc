// Tells a hang from a busy machine: by the CPU time that a process takes without moving on.
#pragma once

#include "fuzz/heartbeat.h"

#include <stddef.h>

// Seconds of CPU time for one call. A board takes a millisecond at most.
static const double HANG_SECONDS = 1;

struct watchdog {
    uint64_t progress, calls;
    int process;
    double moved_at; // on the clock, or 0 before the first look
    double cpu_then;
    double awake_at; // when it was last seen awake
    bool has_stalled;
    size_t memory_bytes; // at the last look
};

enum pulse {
    MOVING,
    STALLED, // it has not moved for a second on the clock; this is said once
    HUNG,    // it has taken `hang_seconds` of CPU time without moving, or has long been asleep
};

// Since the last look.
bool watchdog_sees_move(const struct watchdog *watchdog, const struct heartbeat *heartbeat,
                        uint64_t progress);
// `progress` is any number that changes when the process moves on, besides the heartbeat's calls.
enum pulse watchdog_look(struct watchdog *watchdog, const struct heartbeat *heartbeat,
                         uint64_t progress, double hang_seconds);
