// The order in which a program meets boards. All are legal, and none comes twice.
#pragma once

#include "fuzz/generate.h"
#include "tool/boards/collection.h"

struct board_order {
    struct collection *saved;  // the user's earlier failures
    struct collection *corpus; // the strongest first
    size_t saved_taken, corpus_taken, given;
    struct generator generator;
    GHashTable *seen;
};

// A file in `saved_folder` that is no legal board of this puzzle is passed over. The folder may be
// NULL.
bool board_order_open(struct board_order *order, const struct puzzle *puzzle,
                      const struct problem *problem, const char *saved_folder, uint64_t seed,
                      GError **error);
// Valid until the next call. NULL if the puzzle seems to have no more boards.
const ts_board *board_order_next(struct board_order *order);
void board_order_close(struct board_order *order);
