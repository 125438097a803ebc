// The Marble Escape board. Rows and columns count from 0 at the border.
#pragma once

#include "puzzles/board.h"

enum {
    MARBLES_MIN_SIDE = 3,
    MARBLES_MAX_SIDE = 10,
    MARBLES_INNER = MARBLES_MAX_SIDE - 2,
    MARBLES_CELLS = MARBLES_INNER * MARBLES_INNER,
    MARBLES_POSITIONS = MARBLES_CELLS * MARBLES_CELLS,
    MARBLES_LIMIT = 10, // the tilts that the limited problems allow
};

struct cell {
    uint8_t row, col;
};

struct marbles_board {
    const struct rules *rules;
    // The 8x8 cells inside the largest border, by cell_index(). Cells off the board are walls.
    uint64_t walls;
    struct cell red, blue, hole;
    uint8_t rows, cols;
    char grid[MARBLES_MAX_SIDE][MARBLES_MAX_SIDE]; // '#', '.' or 'O'; the marbles are not drawn
};

extern const struct rules marbles_rules;

static inline const struct marbles_board *as_marbles(const ts_board *board) {
    return (const struct marbles_board *)board;
}

static inline struct cell cell_at(int row, int col) {
    return (struct cell){(uint8_t)row, (uint8_t)col};
}

static inline bool same_cell(struct cell a, struct cell b) {
    return a.row == b.row && a.col == b.col;
}

static inline unsigned cell_index(struct cell cell) {
    return (cell.row - 1U) * MARBLES_INNER + (cell.col - 1U);
}

static inline struct cell cell_of_index(unsigned index) {
    return cell_at((int)(index / MARBLES_INNER) + 1, (int)(index % MARBLES_INNER) + 1);
}

// A marble that has fallen stands on the hole's cell.
struct marbles_position {
    struct cell red, blue;
};

static inline int marbles_position_number(struct cell red, struct cell blue) {
    return (int)(cell_index(red) * MARBLES_CELLS + cell_index(blue));
}

static inline struct marbles_position marbles_position_at(int number) {
    return (struct marbles_position){cell_of_index((unsigned)number / MARBLES_CELLS),
                                     cell_of_index((unsigned)number % MARBLES_CELLS)};
}

// The parts that make a board. Generators edit these, and marbles_build() does the rest.
struct marbles_plan {
    int rows, cols;
    uint64_t walls;
    struct cell red, blue, hole;
};

// Walls under a piece or off the board are ignored. False, with the board untouched, when a side
// is out of range, a piece is not inside the border or two pieces share a cell.
bool marbles_build(ts_board *board, const struct marbles_plan *plan);
struct marbles_plan marbles_plan_of(const ts_board *board);

// The cells inside the border of a board of this size.
uint64_t marbles_inner_cells(int rows, int cols);
