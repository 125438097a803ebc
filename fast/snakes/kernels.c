#include "fast/kernel.h"

extern const struct kernel snakes_packed, snakes_portable, snakes_avx2, snakes_avx512;

KERNEL_LIST snakes_kernels[] = {&snakes_packed, &snakes_portable, &snakes_avx2, &snakes_avx512,
                                NULL};
