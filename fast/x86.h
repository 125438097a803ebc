// The x86 vector instructions. A kernel that uses them is written inside #ifdef HAS_X86_VECTORS.
#pragma once

#include "fast/cpu.h"

#if defined(EMULATE_X86)
#include "fast/emulated.h"
#define HAS_X86_VECTORS
#define AVX2_FUNCTION
#define AVX512_FUNCTION

#elif defined(__x86_64__)
#include <immintrin.h>
#define HAS_X86_VECTORS
// These mark the functions that may use more than the base CPU. No other code does, whatever the
// build flags.
#define AVX2_FUNCTION __attribute__((target(AVX2_FEATURES)))
#define AVX512_FUNCTION __attribute__((target(AVX2_FEATURES "," AVX512_FEATURES)))
#endif
