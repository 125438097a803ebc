// The search by cost, with a bucket of states for each total (Dial's algorithm). No move costs more
// than 255, so 256 buckets in a ring hold all that is waiting. A state may wait in several, and it
// is marked as seen when it first leaves one.
//
// Invariant: a state leaves its first bucket at its least cost.
//
// This search also finds the plays, with a cost of one for each move if the rules give none. Each
// state then waits together with the *step* that led to it:
//
//     step   | where the state before it stands in the trail (25) | the move's index (7) |
//            |             or the start's number (25)             |    TS_A_START (7)    |
#pragma once

#include "packing.h"
#include "table.h"

enum { TS_BUCKETS = TS_MOST_COST + 1, TS_STEP_BITS = 7, TS_A_START = 127 };

static struct ts_list ts_buckets[TS_BUCKETS];
static struct ts_list ts_trail;  // the step to each state that has left a bucket, in that order
static struct ts_list ts_marked; // the first of those states, to clear the bitset by

struct ts_by_cost {
    const struct ts_puzzle *board;
    struct ts_layout layout;
    bool is_packed, has_widened, wants_play;
    uint32_t cost; // of the current bucket
    size_t waiting;
    uint32_t best, last_step; // of the cheapest win so far
};

// `at` has the state `from`. For a start they are NULL and 0.
TS_INLINE void ts_offer(struct ts_by_cost *run, const ts_bytes *at, uint32_t from,
                        const ts_bytes *next, ts_outcome outcome, uint32_t cost, uint32_t step) {
    if (outcome == TS_WON) {
        run->last_step = cost < run->best ? step : run->last_step;
        run->best = cost < run->best ? cost : run->best;
        return;
    }
    uint32_t state = from;
    if (!run->is_packed) {
        state = ts_state_in_table(next);
    } else if (!ts_pack(&run->layout, at, next, &state)) {
        run->has_widened = true;
        return;
    }
    struct ts_list *bucket = &ts_buckets[cost % TS_BUCKETS];
    uint32_t *end = ts_reserve(bucket, bucket->count + 2) + bucket->count;
    end[0] = state;
    end[1] = step;
    size_t words = (size_t)!ts_is_seen(state) << run->wants_play;
    bucket->count += words;
    run->waiting += words;
}

TS_INLINE void ts_offer_moves(struct ts_by_cost *run, uint32_t from, uint32_t place) {
    ts_bytes at;
    if (run->is_packed)
        ts_unpack(&run->layout, from, &at);
    else
        ts_copy(&at, &ts_table.keys[from].at);
    TS_FOR_EACH_MOVE({
        ts_bytes next;
        ts_outcome outcome = ts_move(run->board, &at, index, &next);
        if (outcome == TS_LOST)
            continue;
        int cost = TS_HAS_COST ? ts_puzzle_cost(run->board, ts_as_position(&at), TS_MOVES[index],
                                                ts_as_position(&next))
                               : 1;
        if ((unsigned)cost > TS_MOST_COST)
            ts_give_up(TS_BAD_COST, cost);
        ts_offer(run, &at, from, &next, outcome, run->cost + (uint32_t)cost,
                 place << TS_STEP_BITS | (uint32_t)index);
    })
}

// A move that costs nothing adds to the bucket meanwhile. Returns how many states were new.
TS_INLINE size_t ts_empty_bucket(struct ts_by_cost *run, size_t place, size_t most_marked) {
    struct ts_list *bucket = &ts_buckets[run->cost % TS_BUCKETS];
    // With no free moves, no win can be cheaper than one that is a move away.
    uint32_t least_win = run->cost + !TS_HAS_COST;
    size_t first = place;
    for (size_t i = 0; i < bucket->count && run->best > least_win && !run->has_widened &&
                       !ts_is_over_budget(ts_current, place);
         i += 1U + run->wants_play) {
        uint32_t state = bucket->items[i];
        if (!ts_mark(state))
            continue;
        ts_current->progress = place;
        if (place < most_marked)
            ts_reserve(&ts_marked, place + 1)[place] = state;
        if (run->wants_play)
            ts_reserve(&ts_trail, place + 1)[place] = bucket->items[i + 1];
        ts_offer_moves(run, state, (uint32_t)place++);
    }
    run->waiting -= bucket->count;
    bucket->count = 0;
    return place - first;
}

static void ts_write_play(struct ts_search *search, uint32_t last_step) {
    size_t length = 0;
    uint32_t step = last_step;
    for (; (step & TS_A_START) != TS_A_START; step = ts_trail.items[step >> TS_STEP_BITS])
        length++;
    search->start = (int)(step >> TS_STEP_BITS);
    search->play[length] = '\0';
    for (step = last_step; length-- > 0; step = ts_trail.items[step >> TS_STEP_BITS])
        search->play[length] = TS_MOVES[step & TS_A_START];
}

TS_SEARCH int ts_search_by_cost(struct ts_search *search, bool is_packed) {
    struct ts_by_cost run = {
        search->board, ts_kept_layout, is_packed, false, search->play != NULL, 0, 0, UINT32_MAX, 0};
    ts_empty_table();
    for (int n = 0, count = ts_start_count(run.board); n < count && run.best > 0; n++) {
        ts_bytes at;
        ts_outcome outcome = ts_start(run.board, &at, n);
        if (outcome != TS_LOST)
            ts_offer(&run, NULL, 0, &at, outcome, 0, (uint32_t)n << TS_STEP_BITS | TS_A_START);
    }

    *search->function = TS_HAS_COST ? "ts_puzzle_move() or ts_puzzle_cost" : "ts_puzzle_move";
    size_t states = is_packed ? (size_t)1 << run.layout.bits : 0;
    size_t reached = 0;
    int farthest = -1;
    for (; run.waiting > 0 && run.cost < run.best && !run.has_widened &&
           !ts_is_over_budget(search, reached);
         run.cost++) {
        if (run.cost > TS_MOST_ANSWER - TS_MOST_COST)
            ts_give_up(TS_TOO_LARGE_AN_ANSWER, 0);
        size_t width = ts_empty_bucket(&run, reached, ts_most_to_list(states));
        if (width > 0) {
            ts_note_level(search, width);
            farthest = (int)run.cost;
            reached += width;
        }
    }
    for (uint32_t cost = run.cost; run.waiting > 0; cost++) {
        run.waiting -= ts_buckets[cost % TS_BUCKETS].count;
        ts_buckets[cost % TS_BUCKETS].count = 0;
    }
    ts_clear_seen(is_packed ? states : ts_table.count, ts_marked.items,
                  is_packed ? reached : SIZE_MAX);
    search->positions = (int)reached;

    if (run.has_widened)
        return TS_RETRY;
    if (ts_is_over_budget(search, reached) || run.best == UINT32_MAX)
        return ts_answer_with_no_win(search, farthest);
    if (run.wants_play)
        ts_write_play(search, run.last_step);
    return (int)run.best;
}
