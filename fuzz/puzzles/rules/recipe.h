// A *recipe* draws a board of any size. The format's rows show which values are a grid, and the
// recipe draws a shape in that with two of a cell's values.
#pragma once

#include "fuzz/puzzles/rules/style.h"

enum { SIZES_MAX = 8 };

// The sizes of a board, and where its grid then lies.
struct plan {
    int count;
    struct size {
        const char *name;
        int place;  // among the fields if several sizes have that name, or else -1
        int wanted; // as far as its bounds allow
    } sizes[SIZES_MAX];
    bool is_small, has_layers;
    int first_row, rows, columns; // `rows` is 0 if there is no grid
};

// CHAIN counts up from line to line, which in a list of edges is a corridor too.
enum shape { EMPTY, SPARSE, DENSE, UNIFORM, CORRIDOR, CHAIN, SHAPES };

struct recipe {
    enum shape shape;
    uint64_t seed;
    // Each is a place among a cell's values, as a share of 2^32. The marks are for the two ends of
    // the corridor, where a start or a goal makes the longest play.
    uint32_t floor, wall, marks[2];
    bool has_marks[2];
    int layer_size; // which of the sizes may be the rows of one layer, in three dimensions
};

// What came of a drawing.
struct drawn {
    int sizes[SIZES_MAX];
    int64_t calls; // of the format
};

int size_of(const struct plan *plan, const struct field *field, int place); // which it is, or -1

struct recipe random_recipe(struct random *random, int number);
// Few random recipes have every part right, so this takes most parts from a good one.
void take_parts(struct random *random, struct recipe *recipe, const struct recipe *good);

bool draw_board(const struct plan *plan, const struct recipe *recipe, struct drawn *drawn,
                ts_board *board);
// Finds where the plan's grid lies, and how large its sizes get.
void find_grid(struct plan *plan, struct drawn *drawn);
// For rules that no recipe keeps: the board with the plan's sizes, and plain values where it grows.
bool grow_board(const struct plan *plan, ts_board *board);
