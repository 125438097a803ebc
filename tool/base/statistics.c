#include "tool/base/statistics.h"

#include <glib.h>
#include <math.h>

static int by_value(const void *one, const void *other) {
    double a = *(const double *)one;
    double b = *(const double *)other;
    return (a > b) - (a < b);
}

double quantile(const double *values, size_t count, double share) {
    g_autofree double *sorted = g_memdup2(values, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, by_value);
    return sorted[(size_t)ceil(share * (double)(count - 1))];
}

struct estimate estimate_mean(const double *values, size_t count) {
    struct estimate estimate = {.degrees_of_freedom = (double)count - 1};
    for (size_t i = 0; i < count; i++)
        estimate.mean += values[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        estimate.variance +=
            pow(values[i] - estimate.mean, 2) / estimate.degrees_of_freedom / (double)count;
    return estimate;
}

struct estimate estimate_difference(struct estimate one, struct estimate other) {
    double variance = one.variance + other.variance;
    double shares = pow(one.variance, 2) / one.degrees_of_freedom +
                    pow(other.variance, 2) / other.degrees_of_freedom;
    return (struct estimate){one.mean - other.mean, variance,
                             shares > 0 ? pow(variance, 2) / shares : 1};
}

double margin_of_error(struct estimate estimate) {
    // Student's t at 97.5%. Past the table, the formula is within 0.3% of it.
    static const double table[] = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306};
    size_t degrees = (size_t)fmax(1, estimate.degrees_of_freedom);
    double t =
        degrees <= G_N_ELEMENTS(table) ? table[degrees - 1] : 1.96 + 2.4 / ((double)degrees - 1.05);
    return t * sqrt(estimate.variance);
}
