// Boards that are worth trying, without an engine: from the archive.
#pragma once

#include "fuzz/boards/archive.h"

struct generator {
    const struct puzzle *puzzle;
    struct random random;
    ts_board *board; // the latest
    struct archive *archive;
    uint64_t made;
    struct feature_set known;
    volatile uint64_t *progress; // which goes up with each board of the archive's, or NULL
};

struct generator generator_new(const struct puzzle *puzzle, uint64_t seed);
void generator_free(struct generator *generator);
// Each gives a legal board, which is valid until the next call.
const ts_board *generate_next(struct generator *generator); // the archive has its features
const ts_board *generate_guided(struct generator *generator, int limit); // the problem's limit
