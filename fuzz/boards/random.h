// Seeded choices that are the same on every machine: SplitMix64, and whole numbers only.
// C leaves the order of a call's arguments open, so draw at most once per expression.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct random {
    uint64_t state;
};

static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline struct random random_seeded(uint64_t seed) {
    return (struct random){scramble(seed + 1)};
}

static inline uint64_t random_bits(struct random *random) {
    return scramble(random->state += 0x9e3779b97f4a7c15U);
}

// 0 to count - 1.
static inline int random_below(struct random *random, int count) {
    return (int)((random_bits(random) >> 32) * (uint64_t)count >> 32);
}

static inline int random_between(struct random *random, int least, int most) {
    return least + random_below(random, most - least + 1);
}

static inline bool random_one_in(struct random *random, int count) {
    return random_below(random, count) == 0;
}

// As random_between(), but one time in `odds` it gives an end of the range.
static inline int random_edgy(struct random *random, int least, int most, int odds) {
    if (random_one_in(random, odds))
        return random_one_in(random, 2) ? least : most;
    return random_between(random, least, most);
}

static inline uint64_t hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return scramble(hash);
}

// Quicker, for what is never stored: it depends on the machine's order of bytes.
static inline uint64_t hash_words(uint64_t hash, const void *bytes, size_t size) {
    const char *at = bytes;
    for (uint64_t word; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = (hash ^ hash >> 29 ^ word) * 0x9e3779b97f4a7c15U;
    }
    uint64_t rest = size;
    while (size-- > 0)
        rest = rest << 8 | (uint8_t)at[size];
    return scramble(scramble(hash) + rest);
}
