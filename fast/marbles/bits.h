// Sets of cells as 8x8 bitboards: bit 8 * row + column, counted inside the border.
#pragma once

#include "fast/kernel.h"
#include "puzzles/marbles/board.h"

ALWAYS_INLINE uint64_t cell_bit(struct cell cell) {
    return UINT64_C(1) << cell_index(cell);
}

ALWAYS_INLINE unsigned transposed_index(struct cell cell) {
    return cell_index((struct cell){cell.col, cell.row});
}

// Rows become columns, by swapping blocks of 1, 2 and then 4 cells across the diagonal.
ALWAYS_INLINE uint64_t transpose(uint64_t cells) {
    uint64_t swap = (cells ^ cells >> 7) & 0x00aa00aa00aa00aaU;
    cells ^= swap ^ swap << 7;
    swap = (cells ^ cells >> 14) & 0x0000cccc0000ccccU;
    cells ^= swap ^ swap << 14;
    swap = (cells ^ cells >> 28) & 0x00000000f0f0f0f0U;
    return cells ^ swap ^ swap << 28;
}

static const uint64_t FIRST_COLUMN = 0x0101010101010101U;
static const uint64_t LAST_COLUMN = 0x8080808080808080U;

// The cells and their open neighbours.
ALWAYS_INLINE uint64_t spread(uint64_t cells, uint64_t open) {
    return (cells | cells << 8 | cells >> 8 | (cells << 1 & ~FIRST_COLUMN) |
            (cells >> 1 & ~LAST_COLUMN)) &
           open;
}

// True if a flood from the hole has stopped spreading short of red, so that nothing wins.
ALWAYS_INLINE bool settles_short(uint64_t flood, uint64_t wider, struct cell red) {
    return !((wider ^ flood) | (wider & cell_bit(red)));
}
