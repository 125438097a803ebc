// The parts of the marbles descriptor. See struct puzzle for what each does.
#pragma once

#include "fuzz/boards/puzzle.h"
#include "puzzles/marbles/board.h"

void marbles_decode(const uint8_t *bytes, size_t size, ts_board *board);

void marbles_uniform(struct random *random, ts_board *board);
void marbles_full_size(struct random *random, ts_board *board); // uniform, but always 10x10
void marbles_extreme(struct random *random, ts_board *board);

void marbles_edit(struct random *random, ts_board *board, bool keep_shape);

void marbles_features(const ts_board *any, struct features *features);
extern const struct feature_family marbles_families[];

enum candidate marbles_equivalent(const ts_board *board, int index, ts_board *equivalent);
enum candidate marbles_simpler(const ts_board *board, int index, ts_board *simpler);

void marbles_start_at(ts_board *board, int position);
extern const struct external_interface marbles_external;

int marbles_textbook(const ts_board *any);
extern const struct planted_bug marbles_planted_bugs[];
int marbles_solve_with_mistake(const ts_board *board, int limit, int mistake, char *play);

extern const struct numbering marbles_numbering;

// The places of the problems in the descriptor, as bits of struct planted_bug's `harmless_in`.
enum { IN_POSSIBLE = 1, IN_COUNT = 2, IN_PATH = 4, IN_UNLIMITED = 8 };

// Changes of shape. A result may be no board; marbles_build() then refuses it.
struct marbles_plan plan_transposed(struct marbles_plan plan);
// One of the eight symmetries; 0 changes nothing, and bit 1 swaps rows and columns.
struct marbles_plan plan_turned(struct marbles_plan plan, int symmetry);
struct marbles_plan plan_without_row(struct marbles_plan plan, int row);
struct marbles_plan plan_with_row(struct marbles_plan plan, int row, unsigned walls);

static inline uint64_t wall_bit(struct cell cell) {
    return UINT64_C(1) << cell_index(cell);
}

static inline struct cell random_cell(struct random *random, const struct marbles_plan *plan,
                                      int edge_odds) {
    int row = random_edgy(random, 1, plan->rows - 2, edge_odds);
    return cell_at(row, random_edgy(random, 1, plan->cols - 2, edge_odds));
}
