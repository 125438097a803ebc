// Two bytes a jump, in the order listed. A pair that would make the board invalid is passed over,
// so no bytes at all are the empty board.
#include "fuzz/snakes/snakes.h"

void snakes_decode(const uint8_t *bytes, size_t size, ts_board *board) {
    snakes_clear(board);
    for (size_t i = 0; i + 1 < size; i += 2)
        snakes_add(&board->snakes, 2 + bytes[i] % (SNAKES_GOAL - 2),
                   1 + bytes[i + 1] % SNAKES_GOAL);
}

size_t snakes_encode(const ts_board *board, uint8_t bytes[BOARD_BYTES_MAX]) {
    size_t size = 0;
    for (int i = 0; i < snakes_jump_count(&board->snakes); i++) {
        bytes[size++] = (uint8_t)(board->snakes.jumps[i].from - 2);
        bytes[size++] = (uint8_t)(board->snakes.jumps[i].to - 1);
    }
    bytes[size++] = 0; // half a pair, which is ignored: AFL++ refuses an empty input
    return size;
}
