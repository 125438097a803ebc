// Eight bytes at a time in one 64-bit word, in portable C. Byte i of memory is bits 8i to 8i + 7.
#pragma once

#include <stdint.h>
#include <string.h>

static const uint64_t EACH_BYTE = 0x0101010101010101U;

static inline uint64_t load_word(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

// Bit i says whether byte i is not 0. No byte may be above 127, so the sum carries into the top bit
// of just those bytes, and the product gathers the top bits.
static inline uint64_t nonzero_bytes(uint64_t word) {
    return ((word + 0x7f * EACH_BYTE) & 0x80 * EACH_BYTE) * 0x0002040810204081U >> 56;
}
