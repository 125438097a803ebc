// The x86 vector instructions in plain C, from SIMDe, so that every kernel can be checked on any
// CPU. That is a check of the kernel's source, and says nothing of its speed.
#pragma once

#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_NATIVE // whatever the build flags
#include <simde/x86/avx2.h>

#include <stdint.h>
#include <string.h>

// The scalar instructions of BMI, which SIMDe does not have.
static inline unsigned emulated_tzcnt(unsigned bits) {
    return bits ? (unsigned)__builtin_ctz(bits) : 32;
}

static inline uint64_t emulated_pext(uint64_t bits, uint64_t mask) {
    uint64_t packed = 0;
    for (int place = 0; mask; mask &= mask - 1, place++)
        packed |= (uint64_t)((bits & mask & -mask) != 0) << place;
    return packed;
}

static inline uint64_t emulated_pdep(uint64_t bits, uint64_t mask) {
    uint64_t spread_out = 0;
    for (; mask; mask &= mask - 1, bits >>= 1)
        spread_out |= mask & -mask & -(bits & 1);
    return spread_out;
}

// SIMDe 0.7.4's own versions of these two are wrong. In the first, one half of the vector can
// decide it. The second takes a sign of zero as positive.
static inline int emulated_test_zero(simde__m128i one, simde__m128i other) {
    simde__m128i both = one & other;
    return !(both[0] | both[1]);
}

static inline simde__m256i emulated_sign_bytes(simde__m256i bytes, simde__m256i signs) {
    return simde_mm256_sign_epi8(bytes, signs) &
           ~simde_mm256_cmpeq_epi8(signs, simde_mm256_setzero_si256());
}

#undef _mm_testz_si128
#undef _mm256_sign_epi8

#define _mm_testz_si128 emulated_test_zero
#define _mm256_sign_epi8 emulated_sign_bytes

#define _tzcnt_u32 emulated_tzcnt
#define _pext_u64 emulated_pext
#define _pdep_u64 emulated_pdep
