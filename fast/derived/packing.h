// A position's state: its fields side by side, each less the lowest value of its range.
#pragma once

#include "rules.h"

enum { TS_MOST_BITS = 28 };

struct ts_layout {
    struct {
        int32_t least, most; // of the values that have widened it
        uint32_t low, mask;  // it holds the values from `low` to `low + mask`
        uint32_t shift, stride;
    } fields[TS_FIELDS + 1];
    int bits;
    bool has_values;
};

static struct ts_layout ts_kept_layout;

TS_INLINE uint32_t ts_field(const ts_bytes *at, size_t i) {
    union {
        int8_t one;
        int16_t two;
        int32_t four;
    } value;
    __builtin_memcpy(&value, at->bytes + i * TS_UNIT, TS_UNIT);
    return (uint32_t)(TS_UNIT == 1 ? value.one : TS_UNIT == 2 ? value.two : value.four);
}

// A range is a block of a power of two, so a field is widened at most 32 times. The block is
// aligned, or centred on zero if the values have both signs. The last field gets the lowest bits,
// as the last index of an array would.
TS_RARE void ts_widen(const uint32_t *values) {
    struct ts_layout *layout = &ts_kept_layout;
    layout->bits = 0;
    for (size_t i = TS_FIELDS; i-- > 0;) {
        int32_t value = (int32_t)values[i];
        int32_t least = layout->fields[i].least;
        int32_t most = layout->fields[i].most;
        layout->fields[i].least = least = !layout->has_values || value < least ? value : least;
        layout->fields[i].most = most = !layout->has_values || value > most ? value : most;

        bool has_both_signs = least < 0 && most >= 0;
        uint32_t spread =
            has_both_signs ? (uint32_t)(~least | most) << 1 | 1 : (uint32_t)(least ^ most);
        uint32_t mask = spread ? UINT32_MAX >> __builtin_clz(spread) : 0;
        layout->fields[i].low = has_both_signs ? ~(mask >> 1) : (uint32_t)least & ~mask;
        layout->fields[i].mask = mask;
        layout->fields[i].shift = (uint32_t)layout->bits % 32;
        layout->fields[i].stride = 1U << layout->bits % 32;
        layout->bits += __builtin_popcount(mask);
    }
    layout->has_values = true;
}

TS_INLINE void ts_unpack(const struct ts_layout *layout, uint32_t state, ts_bytes *at) {
    if (!TS_CAN_PACK)
        __builtin_unreachable();
    TS_UNROLLED for (size_t i = 0; i != TS_FIELDS; i++) {
        uint32_t value =
            (state >> layout->fields[i].shift & layout->fields[i].mask) + layout->fields[i].low;
        __builtin_memcpy(at->bytes + i * TS_UNIT, &value, TS_UNIT); // little-endian
    }
}

// Turns the state of `at` into that of `next`; with no `at`, the state starts as 0. A field that
// the compiler can see to be unchanged costs nothing. False if the layout had to be widened.
TS_INLINE bool ts_pack(const struct ts_layout *layout, const ts_bytes *at, const ts_bytes *next,
                       uint32_t *state) {
    bool fits = at || layout->has_values;
    TS_UNROLLED for (size_t i = 0; i != TS_FIELDS; i++) {
        uint32_t step = ts_field(next, i) - (at ? ts_field(at, i) : layout->fields[i].low);
        if (at && __builtin_constant_p(step) && step == 0)
            continue;
        fits = fits && __builtin_expect(
                           ts_field(next, i) - layout->fields[i].low <= layout->fields[i].mask, 1);
        *state += step * layout->fields[i].stride;
    }
    if (fits)
        return true;
    uint32_t values[TS_FIELDS + 1]; // a copy, so that `next` can stay in registers
    TS_UNROLLED for (size_t i = 0; i != TS_FIELDS; i++) values[i] = ts_field(next, i);
    ts_widen(values);
    return false;
}

// A bit for each state, all clear between searches. Only the pages that are used take memory.
static uint64_t ts_seen[((size_t)1 << TS_MOST_BITS) / 64];

TS_INLINE bool ts_is_seen(uint32_t state) {
    return ts_seen[state / 64] >> state % 64 & 1;
}

// Returns whether it is new, with no branch.
TS_INLINE bool ts_mark(uint32_t state) {
    uint64_t before = ts_seen[state / 64];
    ts_seen[state / 64] = before | (uint64_t)1 << state % 64;
    return ts_seen[state / 64] != before;
}

// Up to so many states are cleared one by one. For more, it is quicker to clear the whole bitset.
TS_INLINE size_t ts_most_to_list(size_t states) {
    return states / 512;
}

// `marked` has the `count` states that were marked, if they are few enough to list.
TS_INLINE void ts_clear_seen(size_t states, const uint32_t *marked, size_t count) {
    if (count > ts_most_to_list(states))
        __builtin_memset(ts_seen, 0, (states + 63) / 64 * sizeof *ts_seen);
    else
        for (size_t i = 0; i < count; i++)
            ts_seen[marked[i] / 64] = 0;
}
