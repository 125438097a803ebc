#include "fast/zigzag/kernels.h"

KERNEL_LIST zigzag_kernels[] = {&zigzag_packed, &zigzag_portable, &zigzag_avx2, &zigzag_avx512,
                                NULL};
