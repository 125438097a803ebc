// Adding to a corpus, and pruning it. Each prints what it has done.
#pragma once

#include "tool/boards/corpus.h"

// Each source, up to a NULL, is a file of boards, a folder of them, or a campaign. `problem` says
// which puzzle they are and how to read their answers, or is NULL. Nothing is written unless all
// sources can be read, and each stored answer is `ref`'s.
[[noreturn]] void corpus_add(const char *corpus, char *const *sources,
                             const struct problem *problem, const struct puzzle *puzzle);
void corpus_prune(const char *corpus, const struct puzzle *puzzle);
