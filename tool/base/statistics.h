#pragma once

#include <stddef.h>

// The value that this share of the others lies below. It is always one of the values, the higher
// of two candidates, so infinity can stand for "never".
double quantile(const double *values, size_t count, double share);

// A mean, with what is known of its error.
struct estimate {
    double mean;
    double variance; // of the mean
    double degrees_of_freedom;
};

struct estimate estimate_mean(const double *values, size_t count); // of at least two
// For independent samples, by Welch's method.
struct estimate estimate_difference(struct estimate one, struct estimate other);
// Half the width of the 95% confidence interval.
double margin_of_error(struct estimate estimate);

static inline double median(const double *values, size_t count) {
    return quantile(values, count, 0.5);
}
