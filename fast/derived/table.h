// Where positions cannot be packed, a position's state is its number in the order of first meeting.
#pragma once

#include "rules.h"

enum { TS_WORDS = (TS_SIZE + 7) / 8 };

// A position, and zeros up to a whole number of words.
typedef union __attribute__((may_alias)) {
    uint64_t words[TS_WORDS];
    ts_bytes at;
} ts_key;

static struct {
    ts_key *keys; // by state
    size_t count, room;
    struct ts_list slots; // a state plus one, or 0; their count is a power of two
} ts_table;

TS_INLINE void ts_make_key(ts_key *key, const ts_bytes *at) {
    key->words[TS_WORDS - 1] = 0;
    __builtin_memcpy(key, at, TS_SIZE);
}

TS_INLINE uint32_t ts_hash(const ts_key *key) {
    uint64_t hash = 0;
    for (size_t i = 0; i != TS_WORDS; i++)
        hash = (hash ^ hash >> 32 ^ key->words[i]) * 0x9e3779b97f4a7c15U;
    return (uint32_t)((hash ^ hash >> 29) * 0xbf58476d1ce4e5b9U >> 32);
}

// Not by memcmp(), which is slow under the sanitizers.
TS_INLINE bool ts_are_same(const ts_key *one, const ts_key *other) {
    uint64_t differences = 0;
    for (size_t i = 0; i != TS_WORDS; i++)
        differences |= one->words[i] ^ other->words[i];
    return differences == 0;
}

TS_INLINE uint32_t *ts_slot(size_t hash) {
    return &ts_table.slots.items[hash & (ts_table.slots.count - 1)];
}

// Adds the key if it is new. It may lie in the spare room after the table's own.
TS_INLINE uint32_t ts_state_of(const ts_key *key, size_t hash) {
    for (;; hash++) {
        uint32_t *slot = ts_slot(hash);
        if (*slot == 0) {
            ts_table.keys[ts_table.count] = *key;
            *slot = (uint32_t)++ts_table.count;
            return *slot - 1;
        }
        if (ts_are_same(&ts_table.keys[*slot - 1], key))
            return *slot - 1;
    }
}

// A sparse table is quicker while it fits in the cache, and a large one must save memory.
TS_INLINE bool ts_slots_hold(size_t slots, size_t keys) {
    return (slots < 1 << 22 ? 4 * keys : keys + keys / 2) <= slots;
}

TS_RARE void ts_grow_slots(size_t keys) {
    size_t count = ts_table.slots.count;
    while (!ts_slots_hold(count, keys))
        count = count == 0 ? 256 : count < 1 << 16 ? 4 * count : 2 * count;
    __builtin_memset(ts_reserve(&ts_table.slots, count), 0, count * sizeof(uint32_t));
    ts_table.slots.count = count;
    for (size_t state = 0; state < ts_table.count; state++) {
        if (state + 16 < ts_table.count)
            __builtin_prefetch(ts_slot(ts_hash(&ts_table.keys[state + 16])));
        size_t hash = ts_hash(&ts_table.keys[state]);
        while (*ts_slot(hash))
            hash++;
        *ts_slot(hash) = (uint32_t)state + 1;
        ts_current->progress = state;
    }
}

// Makes room for so many more keys, and returns where that is.
TS_INLINE ts_key *ts_spare_keys(size_t more) {
    size_t keys = ts_table.count + more;
    if (__builtin_expect(keys > ts_table.room, 0)) {
        size_t room = keys + keys / 8 + 256;
        ts_table.keys =
            (ts_key *)ts_grow(ts_table.keys, ts_table.room * sizeof(ts_key), room * sizeof(ts_key));
        ts_table.room = room;
    }
    if (__builtin_expect(!ts_slots_hold(ts_table.slots.count, keys), 0))
        ts_grow_slots(keys);
    return ts_table.keys + ts_table.count;
}

TS_INLINE uint32_t ts_state_in_table(const ts_bytes *at) {
    ts_key *key = ts_spare_keys(1);
    ts_make_key(key, at);
    return ts_state_of(key, ts_hash(key));
}

TS_INLINE void ts_empty_table(void) {
    ts_table.count = ts_table.slots.count = 0;
}
