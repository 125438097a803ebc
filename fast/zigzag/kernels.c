#include "fast/kernel.h"

extern const struct kernel zigzag_packed, zigzag_portable;

KERNEL_LIST zigzag_kernels[] = {&zigzag_packed, &zigzag_portable, NULL};
