// A *climb* finds hard boards with no knowledge of the puzzle. It keeps one current board, takes
// each edit of it that is no worse, takes a worse one now and then, and starts afresh when it is
// stuck.
#pragma once

#include "fuzz/boards/budget.h"

// It starts as zeros, and has no pointers. Its board is kept by its owner.
struct climb {
    int odds;        // a step down by d is taken one time in odds^d; 0 until it has a board
    int score, best; // of the current board, and since the last start
    int stale;       // steps since that best
    int rise;        // steps from the start to that best
    int64_t steps;   // in all
};

void climb_start(struct climb *climb, struct random *random, int score);
void climb_step(const struct climb *climb, struct random *random, ts_board *board); // edits it
// Whether that board, which has this score, becomes the current one.
bool climb_takes(struct climb *climb, struct random *random, int score, bool is_smaller);

// A walk by edits among legal boards whose answers are from `least` to `most`. It asks a fast
// solver, so confirm an answer if it matters.
struct walk {
    struct random *random;
    int (*answer_of)(void *solver, const ts_board *board);
    void *solver;
    int least, most;
    bool keep_shape;
};

// Climbs from a legal board until its answer is in the range, in at most `steps` edits. Returns the
// answer that came nearest.
int climb_to_answer(const struct walk *walk, ts_board *board, long steps);
int distance_from_range(const struct walk *walk, int answer);
// Edits it while its answer stays there.
void walk_at_random(const struct walk *walk, ts_board *board, int steps);
