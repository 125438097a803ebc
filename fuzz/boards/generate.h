// Boards that are worth trying, without an engine: from the archive, or by a walk to an answer.
#pragma once

#include "fuzz/boards/archive.h"

struct generator {
    const struct puzzle *puzzle;
    struct random random;
    ts_board *board; // the latest
    struct archive *archive;
    uint64_t made;
    struct feature_set known;
    uint64_t spent;              // by the archive, in the units of a puzzle's work()
    volatile uint64_t *progress; // which goes up with each board of the archive's, or NULL
};

struct generator generator_new(const struct puzzle *puzzle, uint64_t seed);
void generator_free(struct generator *generator);
// Each gives a legal board, which is valid until the next call. `limit` is the problem's.
const ts_board *generate_guided(struct generator *generator, int limit);
const ts_board *generate_longest(struct generator *generator); // near the longest answer so far

// A walk by edits among legal boards whose answers are from `least` to `most`. It asks a fast
// solver, so confirm an answer if it matters.
struct walk {
    struct random *random;
    int (*answer_of)(void *solver, const ts_board *board);
    void *solver;
    int least, most;
    bool keep_shape;
};

// Edits a legal board until its answer is in the range, in at most `steps` edits.
bool climb_to_answer(const struct walk *walk, ts_board *board, long steps);
// Edits it while its answer stays there.
void walk_at_random(const struct walk *walk, ts_board *board, int steps);
