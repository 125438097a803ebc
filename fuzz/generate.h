// Aimed boards: each is a sketch, edited uphill toward an aim drawn at random.
#pragma once

#include "api/twinsolve.h"
#include "fuzz/puzzle.h"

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
    struct features known;
    struct aim aim;
    ts_board board;
    uint64_t boards_left; // to take from this climb
};

void generator_start(struct generator *generator, const struct puzzle *puzzle, int limit,
                     uint64_t seed);
void generate_aimed(struct generator *generator, ts_board *board);

// Edits a legal board until its answer is from `least` to `most`, in at most `steps` edits.
// It asks `fast`, for speed, so confirm the answer if it matters.
bool climb_to_answer(const struct puzzle *puzzle, struct random *random, ts_workspace *fast,
                     ts_board *board, int least, int most, long steps, bool keep_shape);

// Edits a legal board while its answer stays from `least` to `most`.
void wander(const struct puzzle *puzzle, struct random *random, ts_workspace *fast, ts_board *board,
            int least, int most, int steps, bool keep_shape);
