// The corpus: CORPUS/PUZZLE/**/NAME.in, each with its NAME.out.
// Only boards in PUZZLE/fuzzed/ are ever pruned.
#pragma once

#include "tool/corpus/collection.h"

// The folder given, else TWINSOLVE_CORPUS, else the one that came with the program.
struct path corpus_folder(const char *given);

// Reads the boards of the collection's puzzle, and pins those that may not be pruned.
// Fuzzed files that repeat a board are listed in `copies`, which may be NULL.
bool corpus_read(struct collection *collection, const char *corpus, struct strings *copies,
                 struct trouble *trouble);
// The same, for a job that needs the corpus: it fails if there is no board.
bool corpus_load(struct collection *collection, const char *corpus, struct trouble *trouble);

// The legal boards of the corpus, studied, the strongest for the problem first.
bool corpus_load_strongest(struct collection *collection, const struct problem *problem,
                           struct trouble *trouble);

struct corpus_change {
    size_t before, after;
    size_t duplicates;
};

// Each source is a file of boards, a folder of them, or a campaign. Nothing is written unless
// all of them can be read. `changes` has a row for each puzzle in the registry.
bool corpus_add(const char *corpus, char *const *sources, size_t count,
                struct corpus_change *changes, struct strings *notes, struct trouble *trouble);
bool corpus_prune(const char *corpus, const struct puzzle *puzzle, struct corpus_change *change,
                  struct trouble *trouble);

// Such as "collision-11-tilts".
struct path name_for(const struct puzzle *puzzle, const char *reason, int answer);

#define FUZZED_FOLDER "fuzzed"
