#pragma once

#include <stddef.h>

// The value that this share of the others lies below. It is always one of the values, the higher
// of two candidates, so infinity can stand for "never".
double quantile(const double *values, size_t count, double share);

static inline double median(const double *values, size_t count) {
    return quantile(values, count, 0.5);
}
