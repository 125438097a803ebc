// The boards that the engines keep. They share them as files in one folder, and the campaign stores
// them in one file.
#pragma once

#include "tool/boards/collection.h"
#include "tool/fuzz/worker.h"

struct pool {
    struct collection *boards;
    char *folder;
    GHashTable *files_read;
    size_t saved; // how many boards the stored file holds
};

struct pool pool_new(const struct puzzle *puzzle);
void pool_free(struct pool *pool);

// Makes the folder under `parent`, with the boards that the pool already has.
bool pool_lay_out(struct pool *pool, const char *parent, GError **error);
// Takes in what the engine has added, so that each gets the others' boards.
bool pool_gather(struct pool *pool, const struct worker *worker, GError **error);
// Keeps a board from the engines, which would die on it at every start.
bool pool_withhold(struct pool *pool, const ts_board *board, GError **error);

// The stored form is CAMPAIGN/boards/PUZZLE.txt. A campaign may have none yet.
bool pool_load(struct pool *pool, const char *campaign, GError **error);
bool pool_save(struct pool *pool, const char *campaign, GError **error);
