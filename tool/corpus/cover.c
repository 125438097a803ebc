#include "tool/corpus/cover.h"

enum { BUG_WEIGHT = 1 << 24, FAMILY_WEIGHT = 1 << 16 };

struct cover {
    struct features features;
    uint32_t exposes[PROBLEMS_MAX];
};

static void cover_add(struct cover *cover, const struct specimen *specimen) {
    features_merge(&cover->features, &specimen->features);
    for (int p = 0; p < PROBLEMS_MAX; p++)
        cover->exposes[p] |= specimen->exposes[p];
}

// With no weights, each feature counts 1.
static long gain(const struct cover *cover, const struct specimen *specimen, const int *weights) {
    long points = weights ? 0 : features_count_new(&specimen->features, &cover->features);
    for (int word = 0; weights && word < FEATURE_WORDS; word++)
        for (uint64_t fresh = specimen->features.bits[word] & ~cover->features.bits[word]; fresh;
             fresh &= fresh - 1)
            points += weights[64 * word + __builtin_ctzll(fresh)];
    for (int p = 0; p < PROBLEMS_MAX; p++)
        points += (long)BUG_WEIGHT * __builtin_popcount(specimen->exposes[p] & ~cover->exposes[p]);
    return points;
}

static void swap(struct collection *collection, size_t one, size_t other) {
    struct specimen held = collection->items[one];
    collection->items[one] = collection->items[other];
    collection->items[other] = held;
}

// Takes boards from `taken` on, the best first, until none adds anything. Returns the new end.
static size_t take_greedily(struct collection *collection, size_t taken, struct cover *cover,
                            const int *weights) {
    for (; taken < collection->count; taken++) {
        long most = 0;
        size_t best = taken;
        for (size_t i = taken; i < collection->count; i++) {
            long points = gain(cover, &collection->items[i], weights);
            best = points > most ? i : best;
            most = points > most ? points : most;
        }
        if (most == 0)
            break;
        swap(collection, taken, best);
        cover_add(cover, &collection->items[taken]);
    }
    return taken;
}

size_t cover_with_few(struct collection *collection) {
    struct cover cover = {0};
    size_t pinned = 0;
    for (size_t i = 0; i < collection->count; i++)
        if (collection->items[i].pinned) {
            cover_add(&cover, &collection->items[i]);
            swap(collection, pinned++, i);
        }
    size_t kept = take_greedily(collection, pinned, &cover, NULL);
    // Later choices can make an earlier one needless.
    for (size_t i = kept; i-- > pinned;) {
        struct cover others = {0};
        for (size_t j = 0; j < kept; j++)
            if (j != i)
                cover_add(&others, &collection->items[j]);
        if (gain(&others, &collection->items[i], NULL) == 0)
            swap(collection, i, --kept);
    }
    return kept;
}

void order_by_strength(struct collection *collection, const struct problem *problem) {
    // Each family weighs the same, or the largest would decide the order alone.
    int weights[FEATURES] = {0};
    const struct feature_family *families = collection->puzzle->families;
    for (const struct feature_family *family = families; family->name; family++)
        for (int feature = family->first; feature < family_end(family); feature++)
            weights[feature] = FAMILY_WEIGHT / (family_end(family) - family->first);
    // Far past the limit, a program can be wrong in most ways and still print -1.
    for (size_t i = 0; i < collection->count; i++)
        if (collection->items[i].answer - 1 > problem->limit)
            for (int word = (family_end(families) + 63) / 64; word < FEATURE_WORDS; word++)
                collection->items[i].features.bits[word] = 0;
    // Once all is covered, the boards that are left cover it again.
    for (size_t taken = 0, before = 1; taken != before;) {
        before = taken;
        taken = take_greedily(collection, taken, &(struct cover){0}, weights);
    }
}
