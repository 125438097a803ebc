#include "tool/commands/gen/exact.h"

#include "fuzz/boards/answer.h"
#include "fuzz/boards/generate.h"

enum { UNIFORM_TRIES = 3000000, CLIMB_STEPS = 1000000, CLIMBS = 8, WALK_STEPS = 200, WALKS = 64 };

static struct walk walk_of(struct exact *exact) {
    return (struct walk){.random = &exact->random,
                         .answer_of = solver_answer,
                         .solver = exact->fast,
                         .least = exact->answer,
                         .most = exact->answer,
                         .keep_shape = false};
}

// The climb asks `fast`, which does not have the last word.
static bool is_fresh(struct exact *exact) {
    return spot_checked_answer(exact->board) == exact->answer &&
           hashes_add(exact->given, board_hash(exact->board));
}

static bool try_uniformly(struct exact *exact) {
    for (long tries = 0; tries < UNIFORM_TRIES; tries += 1 + work_of(exact->board) / 100) {
        exact->puzzle->uniform(&exact->random, exact->board);
        if (solver_ask(exact->fast, exact->board, NO_LIMIT, NULL).moves == exact->answer &&
            is_fresh(exact))
            return true;
    }
    return false;
}

static bool walk_on(struct exact *exact) {
    struct walk walk = walk_of(exact);
    for (int walks = 0; walks < WALKS; walks++) {
        walk_at_random(&walk, exact->board, WALK_STEPS);
        if (is_fresh(exact))
            return true;
    }
    return false;
}

// Short climbs come first. The harder a board was to reach, the more are taken from around it.
static bool climb(struct exact *exact) {
    struct walk walk = walk_of(exact);
    LOCAL_BOARD(board, exact->puzzle->rules);
    long spent = 0;
    for (long steps = 1000; spent < (long)CLIMBS * CLIMB_STEPS; steps += steps / 2) {
        steps = MIN(steps, CLIMB_STEPS);
        spent += steps;
        exact->puzzle->make_extreme(&exact->random, board);
        if (!climb_to_answer(&walk, board, steps))
            continue;
        board_copy(exact->board, board);
        exact->walks_left = (size_t)spent / 10000 + g_hash_table_size(exact->given) / 8;
        if (is_fresh(exact) || walk_on(exact))
            return true;
    }
    return g_hash_table_size(exact->given) > 0 && walk_on(exact);
}

bool exact_next(struct exact *exact) {
    if (exact->uniform)
        return try_uniformly(exact);
    bool may_walk = exact->walks_left > 0;
    exact->walks_left -= may_walk;
    return (may_walk && walk_on(exact)) || climb(exact);
}
