#include "tool/gen/exact.h"

#include "fuzz/answer.h"
#include "fuzz/generate.h"

enum { UNIFORM_DRAWS = 3000000, CLIMB_STEPS = 1000000, CLIMBS = 8, WALK_STEPS = 200, WALKS = 64 };

// The climb asks `fast`, so `ref` has the last word.
static bool is_fresh(struct exact *exact) {
    return ref_answer(exact->puzzle, &exact->board) == exact->answer &&
           hashes_add(&exact->given, board_hash(exact->puzzle, &exact->board));
}

static bool draw(struct exact *exact) {
    for (long draws = 0; draws < UNIFORM_DRAWS; draws++) {
        exact->puzzle->uniform(&exact->random, &exact->board);
        if (ts_solve(exact->fast, &exact->board, TS_NO_LIMIT, NULL).moves == exact->answer &&
            is_fresh(exact))
            return true;
    }
    return false;
}

static bool walk(struct exact *exact) {
    for (int walks = 0; walks < WALKS; walks++) {
        wander(exact->puzzle, &exact->random, exact->fast, &exact->board, exact->answer,
               exact->answer, WALK_STEPS, false);
        if (is_fresh(exact))
            return true;
    }
    return false;
}

// Short climbs come first. The harder a board was to reach, the more are taken from around it.
static bool climb(struct exact *exact) {
    long spent = 0;
    for (long steps = 1000; spent < (long)CLIMBS * CLIMB_STEPS; steps += steps / 2) {
        steps = steps < CLIMB_STEPS ? steps : CLIMB_STEPS;
        spent += steps;
        ts_board board;
        exact->puzzle->sketch(&exact->random, &board);
        if (!climb_to_answer(exact->puzzle, &exact->random, exact->fast, &board, exact->answer,
                             exact->answer, steps, false))
            continue;
        exact->board = board;
        exact->walks_left = (size_t)spent / 10000 + exact->given.count / 8;
        if (is_fresh(exact) || walk(exact))
            return true;
    }
    return exact->given.count > 0 && walk(exact);
}

bool exact_next(struct exact *exact, ts_board *board) {
    bool may_walk = exact->walks_left > 0;
    exact->walks_left -= may_walk;
    bool found = exact->uniform ? draw(exact) : (may_walk && walk(exact)) || climb(exact);
    *board = exact->board;
    return found;
}
