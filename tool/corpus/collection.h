// Boards of one puzzle in memory, and what each of them is good for.
#pragma once

#include "tool/corpus/board_file.h"

struct specimen {
    ts_board board;
    char *path;  // of its file, or NULL
    bool pinned; // kept whatever it covers

    // Set by collection_survey(), and the last by collection_study().
    int answer;
    struct features features;
    uint32_t exposes[PROBLEMS_MAX]; // bit m: planted bug m prints a wrong number for that problem
};

struct collection {
    const struct puzzle *puzzle;
    struct specimen *items;
    size_t count;
    struct hashes known;
};

// NULL if the collection has this board already. The result is valid until the next addition.
struct specimen *collection_add(struct collection *collection, const ts_board *board,
                                const char *path);
bool collection_load_file(struct collection *collection, const char *path, struct trouble *trouble);
bool collection_load_folder(struct collection *collection, const char *folder,
                            struct trouble *trouble);
void collection_keep_legal(struct collection *collection);
void collection_free(struct collection *collection);

void collection_survey(struct collection *collection);
// Surveys, and runs the planted bugs on one problem, or on all if it is NULL.
void collection_study(struct collection *collection, const struct problem *problem);

// The first board that exposes the planted bug in the problem (in any, if NULL), or NULL.
const struct specimen *collection_exposer(const struct collection *collection,
                                          const struct mutant *mutant,
                                          const struct problem *problem);

// The family of the rarest feature of each board: the reason that it is worth having.
const char **collection_reasons(const struct collection *collection);

static inline int family_end(const struct feature_family *family) {
    return family[1].name ? family[1].first : FEATURES;
}
