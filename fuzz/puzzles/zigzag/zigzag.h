// The parts of the zigzag descriptor. See struct puzzle for what each does.
#pragma once

#include "fuzz/puzzles/dice/dice.h"
#include "puzzles/zigzag/board.h"

void zigzag_decode(const uint8_t *bytes, size_t size, ts_board *board);

void zigzag_uniform(struct random *random, ts_board *board);
void zigzag_largest(struct random *random, ts_board *board); // uniform, and 20x20
void zigzag_slow(struct random *random, ts_board *board);    // 20x20, with snakes alone
void zigzag_small(struct random *random, ts_board *board);
void zigzag_extreme(struct random *random, ts_board *board);

void zigzag_edit(struct random *random, ts_board *board, bool keep_shape);

// A board of another side. Squares are added or taken out just after square `cut`, and those above
// it keep their distance from the goal.
void zigzag_resize(const ts_board *board, int side, int cut, ts_board *resized);

void zigzag_features(const ts_board *board, struct features *features);
extern const struct feature_family zigzag_families[];

enum candidate zigzag_equivalent(const ts_board *board, int index, ts_board *equivalent);
enum candidate zigzag_simpler(const ts_board *board, int index, ts_board *simpler);

extern const struct planted_bug zigzag_planted_bugs[];
int zigzag_solve_with_mistake(const ts_board *board, int limit, int mistake, char *play);

extern const struct numbering zigzag_numbering;
