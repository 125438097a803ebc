// The order in which a program meets boards. All are legal, and none comes twice.
#pragma once

#include "fuzz/generate.h"
#include "tool/corpus/collection.h"

struct lineup {
    struct collection saved;  // the user's earlier failures
    struct collection corpus; // the strongest first
    size_t saved_taken, corpus_taken, given;
    struct generator generator;
    struct hashes seen;
};

// A file in `saved_folder` that is no legal board of this puzzle is passed over.
bool lineup_open(struct lineup *lineup, const struct puzzle *puzzle, const struct problem *problem,
                 const char *saved_folder, uint64_t seed, struct trouble *trouble);
void lineup_next(struct lineup *lineup, ts_board *board);
void lineup_close(struct lineup *lineup);
