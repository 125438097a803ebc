// The boards that the engines keep. They share them as bytes in one folder, and the campaign
// stores them as text.
#pragma once

#include "tool/corpus/collection.h"
#include "tool/fuzz/worker.h"

struct pool {
    struct path folder;
    struct collection boards;
    struct hashes files_read;
    size_t saved; // how many boards the stored text holds
};

// Makes the folder under `parent`, with the boards that the pool already has.
bool pool_lay_out(struct pool *pool, const char *parent, struct trouble *trouble);

// Takes in what the engines have added, so that each gets the others' boards.
bool pool_gather(struct pool *pool, const struct worker *workers, int count,
                 struct trouble *trouble);

// Keeps a board from the engines, which would die on it at every start.
bool pool_withhold(struct pool *pool, const ts_board *board, struct trouble *trouble);

// The stored form is CAMPAIGN/boards/PUZZLE.txt. A campaign may have none yet.
bool pool_load(struct pool *pool, const char *campaign, struct trouble *trouble);
bool pool_save(struct pool *pool, const char *campaign, struct trouble *trouble);
void pool_free(struct pool *pool);
