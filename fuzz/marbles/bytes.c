//     | rows | columns | red | blue | hole | walls, a byte a row ... |
//
// Missing bytes count as 0, so short inputs are small open boards. A piece whose cell is taken
// moves on to the next free one.
#include "fuzz/marbles/marbles.h"

#include <string.h>

enum { PIECES_AT = 2, WALLS_AT = 5, SIZE = WALLS_AT + MARBLES_INNER };

void marbles_decode(const uint8_t *bytes, size_t size, ts_board *board) {
    uint8_t padded[SIZE] = {0};
    if (size > 0)
        memcpy(padded, bytes, size < SIZE ? size : SIZE);
    int height = 1 + padded[0] % MARBLES_INNER;
    int width = 1 + padded[1] % MARBLES_INNER;
    while (height * width < 3)
        width++;
    struct marbles_plan plan = {.rows = height + 2, .cols = width + 2};
    struct cell *pieces[] = {&plan.red, &plan.blue, &plan.hole};
    uint64_t taken = 0;
    for (int i = 0; i < 3; i++) {
        int place = padded[PIECES_AT + i] % (height * width);
        while (taken >> place & 1)
            place = (place + 1) % (height * width);
        taken |= UINT64_C(1) << place;
        *pieces[i] = cell_at(1 + place / width, 1 + place % width);
    }
    for (int row = 0; row < MARBLES_INNER; row++)
        plan.walls |= (uint64_t)padded[WALLS_AT + row] << MARBLES_INNER * row;
    marbles_build(board, &plan);
}
