// Small operations on 512-bit vectors, which the `avx512` kernels share.
#pragma once

#include "fast/kernel.h"
#include "fast/x86.h"

#ifdef EMULATE_X86
#include "fast/emulated_avx512.h"
#endif

#ifdef HAS_X86_VECTORS

AVX512_FUNCTION ALWAYS_INLINE __m512i bytes(int value) {
    return _mm512_set1_epi8((char)value);
}

// Each byte holds its own place, from 0 to 63.
AVX512_FUNCTION ALWAYS_INLINE __m512i places(void) {
    return _mm512_setr_epi64(0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x1716151413121110,
                             0x1f1e1d1c1b1a1918, 0x2726252423222120, 0x2f2e2d2c2b2a2928,
                             0x3736353433323130, 0x3f3e3d3c3b3a3938);
}

AVX512_FUNCTION ALWAYS_INLINE __m512i or3(__m512i a, __m512i b, __m512i c) {
    return _mm512_ternarylogic_epi64(a, b, c, 0xfe);
}

// The bits of `b` that are in `mask`, and the rest from `a`.
AVX512_FUNCTION ALWAYS_INLINE __m512i pick(__m512i a, __m512i b, __m512i mask) {
    return _mm512_ternarylogic_epi64(a, b, mask, 0xd8);
}

AVX512_FUNCTION ALWAYS_INLINE bool any_bit(__m512i vector) {
    return _mm512_test_epi64_mask(vector, vector) != 0;
}
#endif
