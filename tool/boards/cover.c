// Few boards that cover what many do.
#include "tool/boards/collection.h"

enum { BUG_WEIGHT = 1 << 24, FAMILY_WEIGHT = 1 << 16 };

struct cover {
    struct feature_set features;
    int exposures;
    bool exposes[];
};

static struct cover *cover_new(const struct puzzle *puzzle) {
    struct cover *cover = g_malloc0(sizeof *cover + (size_t)exposure_count(puzzle) * sizeof(bool));
    cover->exposures = exposure_count(puzzle);
    return cover;
}

static void cover_add(struct cover *cover, const struct entry *entry) {
    features_merge(&cover->features, &entry->features);
    for (int i = 0; i < cover->exposures; i++)
        cover->exposes[i] |= entry->exposes[i];
}

// With no weights, each feature counts 1.
static long gain(const struct cover *cover, const struct entry *entry, const int *weights) {
    long points = weights ? 0 : features_count_new(&entry->features, &cover->features);
    for (int word = 0; weights && word < FEATURE_WORDS; word++)
        for (uint64_t fresh = entry->features.bits[word] & ~cover->features.bits[word]; fresh;
             fresh &= fresh - 1)
            points += weights[64 * word + __builtin_ctzll(fresh)];
    for (int i = 0; i < cover->exposures; i++)
        points += (long)BUG_WEIGHT * (entry->exposes[i] > cover->exposes[i]);
    return points;
}

static void swap(struct collection *collection, size_t one, size_t other) {
    void **entries = collection->entries->pdata;
    void *held = entries[one];
    entries[one] = entries[other];
    entries[other] = held;
}

// Takes boards from `taken` on, the best first, until none adds anything. Returns the new end.
static size_t take_greedily(struct collection *collection, size_t taken, struct cover *cover,
                            const int *weights) {
    for (; taken < collection_count(collection); taken++) {
        long most = 0;
        size_t best = taken;
        for (size_t i = taken; i < collection_count(collection); i++) {
            long points = gain(cover, entry_at(collection, i), weights);
            best = points > most ? i : best;
            most = points > most ? points : most;
        }
        if (most == 0)
            break;
        swap(collection, taken, best);
        cover_add(cover, entry_at(collection, taken));
    }
    return taken;
}

size_t cover_with_few(struct collection *collection) {
    g_autofree struct cover *cover = cover_new(collection->puzzle);
    size_t pinned = 0;
    for (size_t i = 0; i < collection_count(collection); i++)
        if (entry_at(collection, i)->pinned) {
            cover_add(cover, entry_at(collection, i));
            swap(collection, pinned++, i);
        }
    size_t kept = take_greedily(collection, pinned, cover, NULL);

    // Later choices can make an earlier one needless.
    for (size_t i = kept; i-- > pinned;) {
        g_autofree struct cover *others = cover_new(collection->puzzle);
        for (size_t j = 0; j < kept; j++)
            if (j != i)
                cover_add(others, entry_at(collection, j));
        if (gain(others, entry_at(collection, i), NULL) == 0)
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
    FOR_EACH (struct entry *, entry, collection->entries)
        if (entry->answer - 1 > problem->limit)
            for (int word = (family_end(families) + 63) / 64; word < FEATURE_WORDS; word++)
                entry->features.bits[word] = 0;

    // Once all is covered, the boards that are left cover it again.
    for (size_t taken = 0, before = 1; taken != before;) {
        g_autofree struct cover *cover = cover_new(collection->puzzle);
        before = taken;
        taken = take_greedily(collection, taken, cover, weights);
    }
}
