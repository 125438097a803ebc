// Guided boards: each starts from an extreme shape, and is edited uphill toward a random objective.
#pragma once

#include "fuzz/boards/archive.h"

// Any mix of an exact answer, a large measure and features that no earlier board had.
struct objective {
    int answer;  // or ANY_VALUE
    int measure; // or ANY_VALUE
    bool novelty;
    bool keep_shape;
};

enum { ANY_VALUE = -2 };

struct generator {
    const struct puzzle *puzzle;
    int limit; // of the problem; answers on both sides of it get extra attention
    struct random random;
    uint64_t made;
    struct feature_set known;
    struct objective objective;
    ts_board *board;
    uint64_t boards_left;        // to take from this climb
    volatile uint64_t *progress; // which goes up with each board of the archive's, or NULL
    uint64_t spent;              // by the archive
    struct archive *archive;     // in place of climbs, for a puzzle that has one
};

void generator_start(struct generator *generator, const struct puzzle *puzzle, int limit,
                     uint64_t seed);
void generator_end(struct generator *generator);
// Valid until the next call.
const ts_board *generate_guided(struct generator *generator);
// The archive's next board from this source.
const ts_board *generate_from(struct generator *generator, enum source_of_boards source);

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
