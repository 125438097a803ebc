// Distinct boards of one puzzle in memory, and what each of them is good for.
#pragma once

#include "tool/boards/board_file.h"

struct specimen {
    ts_board *board;
    char *path;  // of its file, or NULL
    bool pinned; // kept whatever it covers

    // Set by collection_find_features().
    int answer;
    struct feature_set features;
    // Set by collection_study(): whether a planted bug prints a wrong number, by exposure_index().
    bool *exposes;
};

struct collection {
    const struct puzzle *puzzle;
    GPtrArray *specimens;
    GHashTable *by_hash;
};
typedef struct collection Collection; // for g_autoptr()

struct collection *collection_new(const struct puzzle *puzzle);
void collection_free(struct collection *collection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collection, collection_free)

static inline size_t collection_count(const struct collection *collection) {
    return collection->specimens->len;
}

static inline struct specimen *specimen_at(const struct collection *collection, size_t index) {
    return collection->specimens->pdata[index];
}

struct specimen *collection_find(const struct collection *collection, const ts_board *board);
// NULL if the collection has this board already.
struct specimen *collection_add(struct collection *collection, const ts_board *board,
                                const char *path);
bool collection_load_file(struct collection *collection, const char *path, GError **error);
void collection_keep_legal(struct collection *collection);

void collection_find_features(struct collection *collection);
// The same, and runs the planted bugs on one problem, or on all if it is NULL.
void collection_study(struct collection *collection, const struct problem *problem);

int exposure_count(const struct puzzle *puzzle);
int exposure_index(const struct puzzle *puzzle, const struct planted_bug *bug,
                   const struct problem *problem);
// The first board that exposes the planted bug in the problem (in any, if NULL), or NULL.
const struct specimen *collection_exposer(const struct collection *collection,
                                          const struct planted_bug *bug,
                                          const struct problem *problem);
// The family of the rarest feature of each board: the reason that it is worth having.
const char **collection_reasons(const struct collection *collection);
