// The corpus: CORPUS/PUZZLE/**/NAME.in, each with its NAME.out.
// Only boards in PUZZLE/fuzzed/ are ever pruned.
#pragma once

#include "tool/boards/collection.h"

#define FUZZED_FOLDER "fuzzed"

// The folder given, else TWINSOLVE_CORPUS, else the one that came with the program. For a user's
// own puzzle, that last is corpus/ in the current folder. The puzzle may be NULL.
const char *corpus_folder(const char *given, const struct puzzle *puzzle);
// Fails unless the folder has one for some puzzle. It need not have one for each.
void check_is_corpus(const char *corpus, const struct puzzle *named);

// Reads the boards of the collection's puzzle, and pins those that may not be pruned.
// Fuzzed files that repeat a board are listed in `copies`, which may be NULL.
void corpus_read(struct collection *collection, const char *corpus, GPtrArray *copies);
// The same from the corpus in use, which must be one.
void corpus_load(struct collection *collection);
// Its legal boards, studied, the strongest for the problem first.
void corpus_load_strongest(struct collection *collection, const struct problem *problem);

// Such as "collision-11-tilts".
const char *name_for(const struct puzzle *puzzle, const char *reason, int answer);
