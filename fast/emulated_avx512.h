// The same as emulated.h for AVX-512, with stand-ins for the instructions that SIMDe 0.7.4 lacks.
#pragma once

#include "fast/emulated.h"

#include <simde/x86/avx512.h>
#include <simde/x86/gfni.h>

static inline simde__m512i emulated_widen_bytes(simde__m128i vector) {
    int8_t bytes[16];
    int32_t words[16];
    memcpy(bytes, &vector, sizeof bytes);
    for (int i = 0; i < 16; i++)
        words[i] = (int32_t)bytes[i];
    return simde_mm512_loadu_si512(words);
}

// As the instructions do, these two touch no memory that the mask leaves out.
static inline void emulated_store_words(void *memory, unsigned mask, simde__m512i vector) {
    for (size_t i = 0; i < 16; i++)
        if (mask >> i & 1)
            memcpy((char *)memory + 4 * i, (char *)&vector + 4 * i, 4);
}

static inline simde__m512i emulated_load_bytes(uint64_t mask, const void *memory) {
    uint8_t bytes[64] = {0};
    for (int i = 0; i < 64; i++)
        if (mask >> i & 1)
            bytes[i] = ((const uint8_t *)memory)[i];
    return simde_mm512_loadu_si512(bytes);
}

static inline simde__m512i emulated_compress_bytes(uint64_t mask, simde__m512i vector) {
    uint8_t packed[64] = {0};
    for (int i = 0, count = 0; i < 64; i++)
        if (mask >> i & 1)
            packed[count++] = ((const uint8_t *)&vector)[i];
    return simde_mm512_loadu_si512(packed);
}

static inline simde__m128i emulated_set_bytes(simde__m128i vector, simde__mmask16 mask,
                                              int8_t value) {
    return simde_mm_mask_mov_epi8(vector, mask, simde_mm_set1_epi8(value));
}

#undef _mm_mask_set1_epi8
#undef _mm512_cvtepi8_epi32
#undef _mm512_mask_storeu_epi32
#undef _mm512_maskz_loadu_epi8
#undef _mm512_maskz_compress_epi8
#define _mm_mask_set1_epi8 emulated_set_bytes
#define _mm512_cvtepi8_epi32 emulated_widen_bytes
#define _mm512_mask_storeu_epi32 emulated_store_words
#define _mm512_maskz_loadu_epi8 emulated_load_bytes
#define _mm512_maskz_compress_epi8 emulated_compress_bytes
#define __mmask16 simde__mmask16
#define __mmask64 simde__mmask64
