// What a board means to a search. It steers the engines, the generator and the corpus.
#pragma once

#include "puzzles/board.h"

enum { FEATURES = 4096, FEATURE_WORDS = FEATURES / 64, MEASURES_MAX = 10, MOVE_ORDERS = 8 };

struct feature_set {
    uint64_t bits[FEATURE_WORDS];
};

// A puzzle lists its families in order of their first features.
struct feature_family {
    const char *name;
    int first;
};

struct features {
    int answer;
    // Where moves have costs: a bit for each of some orders of the moves, if the shortest play that
    // is first in that order is not a cheapest one.
    unsigned dearer_orders;
    int measure_count, measures[MEASURES_MAX]; // each is something that the archive makes large
    struct feature_set set;
};

// Features come in families, each a range of numbers from `first` to just before `end`.
// The last of a family stands for every larger value.
static inline void feature_add(struct feature_set *features, int first, int end, int value) {
    unsigned feature = (unsigned)(first + value < end ? first + value : end - 1);
    features->bits[feature / 64] |= UINT64_C(1) << feature % 64;
}

static inline bool has_feature(const struct feature_set *features, int feature) {
    return features->bits[feature / 64] >> feature % 64 & 1;
}

static inline int features_count_new(const struct feature_set *features,
                                     const struct feature_set *known) {
    int count = 0;
    for (int i = 0; i < FEATURE_WORDS; i++) {
        uint64_t fresh = features->bits[i] & ~known->bits[i];
        count += fresh ? __builtin_popcountll(fresh) : 0;
    }
    return count;
}

static inline void features_merge(struct feature_set *into, const struct feature_set *features) {
    for (int i = 0; i < FEATURE_WORDS; i++)
        into->bits[i] |= features->bits[i];
}

// Exact below 2 << precision, then 1 << precision steps to each doubling.
static inline int log_scale(uint64_t value, int precision) {
    int shift = value >> precision ? 63 - __builtin_clzll(value) - precision : 0;
    return (shift << precision) + (int)(value >> shift);
}

// The first feature after this family.
static inline int family_end(const struct feature_family *family) {
    return family[1].name ? family[1].first : FEATURES;
}
