// What a board means to a search. It steers the engines, the generator and the corpus.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { FEATURES = 4096, FEATURE_WORDS = FEATURES / 64, MEASURES_MAX = 10 };

struct features {
    uint64_t bits[FEATURE_WORDS];
};

// A puzzle lists its families in order of their first features.
struct feature_family {
    const char *name;
    int first;
};

struct survey {
    int answer;
    int measures[MEASURES_MAX]; // each is something that the generator can make large
    struct features features;
};

// Features come in families, each a range of numbers from `first` to just before `end`.
// The last of a family stands for every larger value.
static inline void feature_add(struct features *features, int first, int end, int value) {
    unsigned feature = (unsigned)(first + value < end ? first + value : end - 1);
    features->bits[feature / 64] |= UINT64_C(1) << feature % 64;
}

static inline bool has_feature(const struct features *features, int feature) {
    return features->bits[feature / 64] >> feature % 64 & 1;
}

static inline int features_count_new(const struct features *features,
                                     const struct features *known) {
    int count = 0;
    for (int i = 0; i < FEATURE_WORDS; i++) {
        uint64_t fresh = features->bits[i] & ~known->bits[i];
        count += fresh ? __builtin_popcountll(fresh) : 0;
    }
    return count;
}

static inline void features_merge(struct features *into, const struct features *features) {
    for (int i = 0; i < FEATURE_WORDS; i++)
        into->bits[i] |= features->bits[i];
}

// Exact below 2 << precision, then 1 << precision steps to each doubling.
static inline int log_scale(uint64_t value, int precision) {
    int shift = value >> precision ? 63 - __builtin_clzll(value) - precision : 0;
    return (shift << precision) + (int)(value >> shift);
}

static inline int larger(int a, int b) {
    return a > b ? a : b;
}

static inline int smaller(int a, int b) {
    return a < b ? a : b;
}
