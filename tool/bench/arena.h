// The memory that the benchmark's process shares with the one that watches it. A solver may crash
// or hang, and the watcher then has the boards.
#pragma once

#include "fuzz/heartbeat.h"

enum { WORKLOAD_BOARDS = 20480, NOT_TIMING = -1 };

// A heartbeat follows it, and then the boards.
struct arena {
    _Alignas(64) size_t capacity;
    volatile size_t count;
    volatile size_t checked;
    // While a solver is timed its board is not copied to the heartbeat, and this is its index
    // instead.
    volatile long timed_board;
    volatile uint64_t steps; // it grows during work that calls no solver
    char solver[300];        // whose place the heartbeat has
};

static inline size_t arena_size(const struct rules *rules, size_t capacity) {
    return sizeof(struct arena) + heartbeat_size(rules) + capacity * rules->board_size;
}

static inline struct heartbeat *arena_heartbeat(struct arena *arena) {
    return (struct heartbeat *)(arena + 1);
}

static inline ts_board *arena_board(struct arena *arena, const struct rules *rules, size_t index) {
    return board_in_array((char *)arena_heartbeat(arena) + heartbeat_size(rules), rules, index);
}
