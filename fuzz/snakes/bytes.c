// Two bytes a jump, in the order listed. A pair that would make the board invalid is passed over,
// so no bytes at all are the empty board.
#include "fuzz/snakes/snakes.h"

void snakes_decode(const uint8_t *bytes, size_t size, ts_board *board) {
    struct snakes_board *snakes = snakes_clear(board);
    for (size_t i = 0; i + 1 < size; i += 2)
        snakes_add(snakes, 2 + bytes[i] % (SNAKES_GOAL - 2), 1 + bytes[i + 1] % SNAKES_GOAL);
}
