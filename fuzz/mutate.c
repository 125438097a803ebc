#include "fuzz/mutate.h"

size_t mutate_bytes(const struct puzzle *puzzle, struct random *random, const uint8_t *bytes,
                    size_t size, const uint8_t *other, size_t other_size,
                    uint8_t out[BOARD_BYTES_MAX]) {
    ts_board board;
    puzzle->decode(bytes, size, &board);
    // libFuzzer offers a second input every other time, which is more often than crossing pays.
    if (other && random_one_in(random, 6)) {
        ts_board mate;
        puzzle->decode(other, other_size, &mate);
        puzzle->cross(random, &board, &mate);
    } else if (random_one_in(random, 32)) {
        puzzle->sketch(random, &board);
    } else {
        do
            puzzle->edit(random, &board, false);
        while (random_one_in(random, 3));
    }
    return puzzle->encode(&board, out);
}
