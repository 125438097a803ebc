// The BFS. Invariant: when a level is begun, the queue from its head on holds exactly the states
// that need that many moves.
#pragma once

#include "packing.h"
#include "table.h"

static struct ts_list ts_queue;

// How a part of a search ends.
enum ts_end { TS_GOES_ON, TS_HAS_WON, TS_HAS_WIDENED };

TS_INLINE enum ts_end ts_queue_starts(const struct ts_puzzle *board, const struct ts_layout *layout,
                                      size_t *tail) {
    for (int n = 0, count = ts_start_count(board); n < count; n++) {
        ts_bytes at;
        uint32_t state = 0;
        ts_outcome outcome = ts_start(board, &at, n);
        if (outcome == TS_LOST)
            continue;
        if (outcome == TS_WON)
            return TS_HAS_WON;
        if (!ts_pack(layout, NULL, &at, &state))
            return TS_HAS_WIDENED;
        ts_reserve(&ts_queue, *tail + 1)[*tail] = state;
        *tail += ts_mark(state);
    }
    return TS_GOES_ON;
}

// Each move's state is written to the queue, and the tail moves past it only if it is new.
TS_INLINE enum ts_end ts_expand(const struct ts_puzzle *__restrict board,
                                const struct ts_layout *layout, uint32_t from,
                                uint32_t *__restrict queue, size_t *tail) {
    ts_bytes at;
    ts_unpack(layout, from, &at);
    TS_FOR_EACH_MOVE({
        ts_bytes next;
        uint32_t state = from;
        ts_outcome outcome = ts_move(board, &at, index, &next);
        if (outcome == TS_LOST)
            continue;
        if (outcome == TS_WON)
            return TS_HAS_WON;
        if (!ts_pack(layout, &at, &next, &state))
            return TS_HAS_WIDENED;
        queue[*tail] = state;
        *tail += ts_mark(state);
    })
    return TS_GOES_ON;
}

TS_SEARCH int ts_search_packed_levels(struct ts_search *__restrict search) {
    enum { TS_CHUNK = 4096 }; // states between two looks at the queue's room
    const struct ts_puzzle *__restrict board = search->board;
    const struct ts_layout layout = ts_kept_layout; // a copy, which no store can change
    const size_t states = (size_t)1 << layout.bits;
    size_t head = 0;
    size_t tail = 0;
    size_t dropped = 0; // from the front of the queue
    enum ts_end end = ts_queue_starts(board, &layout, &tail);
    *search->function = "ts_puzzle_move";
    for (size_t level_end = 0; end == TS_GOES_ON && head < tail;) {
        if (head == level_end) {
            ts_note_level(search, tail - head);
            level_end = tail;
        }
        // Once the queue is too long to clear the bitset by, only the frontier is of any use.
        if (head > ts_most_to_list(states) + TS_CHUNK && head >= tail - head) {
            __builtin_memcpy(ts_queue.items, ts_queue.items + head,
                             (tail - head) * sizeof(uint32_t));
            dropped += head;
            tail -= head;
            level_end -= head;
            head = 0;
        }
        if (ts_is_over_budget(search, dropped + tail))
            break;
        size_t stop = level_end - head < TS_CHUNK ? level_end : head + TS_CHUNK;
        uint32_t *queue = ts_reserve(&ts_queue, tail + (stop - head) * TS_MOVE_COUNT);
        for (; end == TS_GOES_ON && head < stop; head++) {
            search->progress = queue[head];
            end = ts_expand(board, &layout, queue[head], queue, &tail);
        }
    }
    ts_clear_seen(states, ts_queue.items, dropped + tail);
    search->positions = (int)(dropped + tail);
    if (end == TS_GOES_ON)
        return ts_answer_with_no_win(search, search->levels - 1);
    return end == TS_HAS_WON ? search->levels : (int)TS_RETRY;
}

// Adds the positions that the moves lead to. Returns whether one wins.
TS_INLINE bool ts_make_moves(const struct ts_puzzle *__restrict board, const ts_key *from,
                             ts_key *made, size_t *count) {
    TS_FOR_EACH_MOVE({
        made[*count] = *from;
        ts_outcome outcome =
            ts_checked(ts_puzzle_move(board, ts_as_position(&made[*count].at), TS_MOVES[index]),
                       &made[*count].at);
        if (outcome == TS_WON)
            return true;
        *count += outcome == TS_PLAYING;
    })
    return false;
}

// The table's keys are the queue. A batch of moves is made before any is looked up, so that the
// look-ups wait for memory together.
TS_SEARCH int ts_search_table_levels(struct ts_search *__restrict search) {
    enum { TS_BATCH = 32, TS_MOST_MOVES = 94 };
    const struct ts_puzzle *__restrict board = search->board;
    ts_empty_table();
    for (int n = 0, count = ts_start_count(board); n < count; n++) {
        ts_bytes at;
        ts_outcome outcome = ts_start(board, &at, n);
        if (outcome == TS_WON)
            return 0;
        if (outcome == TS_PLAYING)
            ts_state_in_table(&at);
    }
    *search->function = "ts_puzzle_move";
    for (size_t head = 0, level_end = 0; head < ts_table.count;) {
        search->positions = (int)ts_table.count;
        if (ts_is_over_budget(search, ts_table.count))
            break;
        if (head == level_end) {
            ts_note_level(search, ts_table.count - head);
            level_end = ts_table.count;
        }
        size_t stop = level_end - head < TS_BATCH ? level_end : head + TS_BATCH;
        ts_key *made = ts_spare_keys((stop - head) * TS_MOVE_COUNT);
        size_t count = 0;
        for (; head < stop; head++) {
            search->progress = head;
            if (ts_make_moves(board, &ts_table.keys[head], made, &count))
                return search->levels;
        }
        uint32_t hashes[TS_BATCH * TS_MOST_MOVES];
        for (size_t i = 0; i < count; i++) {
            hashes[i] = ts_hash(&made[i]);
            __builtin_prefetch(ts_slot(hashes[i]));
        }
        for (size_t i = 0; i < count; i++)
            ts_state_of(&made[i], hashes[i]);
    }
    return ts_answer_with_no_win(search, search->levels - 1);
}
