// Distinct boards of one puzzle in memory, and what each of them is good for.
#pragma once

#include "tool/boards/board_file.h"

struct entry {
    ts_board *board;
    const char *path; // of its file, or NULL
    bool pinned;      // kept whatever it covers

    // Set by collection_find_features().
    int answer;
    struct feature_set features;
    // Set by collection_study(): whether a planted bug prints a wrong number, by exposure_index().
    bool *exposes;
};

struct collection {
    const struct puzzle *puzzle;
    GPtrArray *entries;
    GHashTable *by_hash;
};
typedef struct collection Collection; // for g_autoptr()

struct collection *collection_new(const struct puzzle *puzzle);
void collection_free(struct collection *collection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collection, collection_free)

static inline size_t collection_count(const struct collection *collection) {
    return collection->entries->len;
}

static inline struct entry *entry_at(const struct collection *collection, size_t index) {
    return collection->entries->pdata[index];
}

struct entry *collection_find(const struct collection *collection, const ts_board *board);
// NULL if the collection has this board already.
struct entry *collection_add(struct collection *collection, const ts_board *board,
                             const char *path);
const struct error *collection_load_file(struct collection *collection, const char *path);
GPtrArray *collection_boards(const struct collection *collection); // a list that owns none
void collection_keep_legal(struct collection *collection);

void collection_find_features(struct collection *collection);
// The same, and runs the planted bugs on one problem, or on all if it is NULL.
void collection_study(struct collection *collection, const struct problem *problem);

int exposure_count(const struct puzzle *puzzle);
int exposure_index(const struct puzzle *puzzle, const struct planted_bug *bug,
                   const struct problem *problem);
// The first board that exposes the planted bug in the problem (in any, if NULL), or NULL.
const struct entry *collection_exposer(const struct collection *collection,
                                       const struct planted_bug *bug,
                                       const struct problem *problem);
// The family of the rarest feature of each board: the reason that it is worth having.
const char **collection_reasons(const struct collection *collection);

// These two need a collection that has been studied.
// Moves to the front the pinned boards and enough others to keep every feature and every planted
// bug exposed. Returns how many that is.
size_t cover_with_few(struct collection *collection);
// Orders all the boards, the strongest for this problem first: those that expose planted bugs,
// then each time the one that adds the most variety.
void order_by_strength(struct collection *collection, const struct problem *problem);
