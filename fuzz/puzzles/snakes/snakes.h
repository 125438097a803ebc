// The parts of the snakes descriptor. See struct puzzle for what each does.
#pragma once

#include "fuzz/puzzles/dice/dice.h"
#include "puzzles/snakes/board.h"

void snakes_decode(const uint8_t *bytes, size_t size, ts_board *board);

void snakes_uniform(struct random *random, ts_board *board);
void snakes_slow(struct random *random, ts_board *board);    // 1 ladder and 15 snakes
void snakes_blocked(struct random *random, ts_board *board); // six snakes in a row; not legal
void snakes_extreme(struct random *random, ts_board *board);

void snakes_edit(struct random *random, ts_board *board, bool keep_shape);

// Adds a jump unless it would share an end with another, or end on the first or last square.
bool snakes_add_legally(struct snakes_board *board, int from, int to);

void snakes_features(const ts_board *board, struct features *features);
extern const struct feature_family snakes_families[];

enum candidate snakes_equivalent(const ts_board *board, int index, ts_board *equivalent);
enum candidate snakes_simpler(const ts_board *board, int index, ts_board *simpler);

extern const struct planted_bug snakes_planted_bugs[];
int snakes_solve_with_mistake(const ts_board *board, int limit, int mistake, char *play);

extern const struct numbering snakes_numbering;
