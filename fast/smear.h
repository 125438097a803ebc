// One roll of the die from every square of a bitset at once.
#pragma once

#include <stdint.h>

// Each bit becomes the six above it.
static inline uint64_t smear(uint64_t squares) {
    uint64_t three = squares << 1 | squares << 2 | squares << 3;
    return three | three << 3;
}

// What smear() would carry into the next word.
static inline uint64_t smear_carry(uint64_t squares) {
    return smear(squares >> (64 - 6)) >> 6;
}
