// Aimed boards: each is a sketch, edited uphill toward an aim chosen at random.
#pragma once

#include "fuzz/boards/archive.h"
#include "fuzz/solvers/solver.h"

// Any mix of an exact answer, a large measure and features that no earlier board had.
struct aim {
    int answer;  // or AIM_NONE
    int measure; // or AIM_NONE
    bool novelty;
    bool keep_shape;
};

enum { AIM_NONE = -2 };

struct generator {
    const struct puzzle *puzzle;
    int limit; // of the problem; answers on both sides of it get extra attention
    struct random random;
    uint64_t made;
    struct feature_set known;
    struct aim aim;
    ts_board *board;
    uint64_t boards_left;        // to take from this climb
    struct heartbeat *heartbeat; // which the drift keeps going, or NULL
    uint64_t spent;              // by the drift
    struct drift *drift;         // in place of climbs, for a puzzle that has one
};

void generator_start(struct generator *generator, const struct puzzle *puzzle, int limit,
                     uint64_t seed);
void generator_end(struct generator *generator);
// Valid until the next call.
const ts_board *generate_aimed(struct generator *generator);
// The drift's next board from this source.
const ts_board *generate_from(struct generator *generator, enum source_of_boards source);

// A walk by edits among legal boards whose answers are from `least` to `most`. It asks a fast
// solver, so confirm an answer if it matters.
struct walk {
    struct random *random;
    struct solver *fast;
    int least, most;
    bool keep_shape;
};

// Edits a legal board until its answer is in the range, in at most `steps` edits.
bool climb_to_answer(const struct walk *walk, ts_board *board, long steps);
// Edits it while its answer stays there.
void wander(const struct walk *walk, ts_board *board, int steps);
