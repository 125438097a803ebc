// The mutator of both engines. It edits boards, not bytes.
#pragma once

#include "fuzz/puzzle.h"

// Decodes `bytes`, changes the board and encodes it to `out`. `other` is a second input that it may
// cross with, or NULL. Returns the size written.
size_t mutate_bytes(const struct puzzle *puzzle, struct random *random, const uint8_t *bytes,
                    size_t size, const uint8_t *other, size_t other_size,
                    uint8_t out[BOARD_BYTES_MAX]);
