// Adding to a corpus, and pruning it.
#pragma once

#include "tool/boards/corpus.h"

struct corpus_change {
    size_t before, after;
    size_t duplicates;
};

// Each source is a file of boards, a folder of them, or a campaign. `problem` says which puzzle
// they are and how to read their answers, or is NULL. A stored answer that is not `ref`'s gets a
// line in `conflicts`. Nothing is written unless all sources can be read and none conflicts.
bool corpus_add(const char *corpus, char *const *sources, size_t count,
                const struct problem *problem, struct corpus_change changes[PUZZLE_COUNT],
                GPtrArray *conflicts, GError **error);

bool corpus_prune(const char *corpus, const struct puzzle *puzzle, struct corpus_change *change,
                  GError **error);
