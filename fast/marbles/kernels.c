#include "fast/kernel.h"

extern const struct kernel marbles_packed, marbles_portable, marbles_avx2, marbles_avx512;

KERNEL_LIST marbles_kernels[] = {&marbles_packed, &marbles_portable, &marbles_avx2, &marbles_avx512,
                                 NULL};
