#include "tool/base/statistics.h"

#include "tool/base/memory.h"

#include <math.h>
#include <string.h>

static int by_value(const void *one, const void *other) {
    double a = *(const double *)one;
    double b = *(const double *)other;
    return (a > b) - (a < b);
}

double quantile(const double *values, size_t count, double share) {
    double *sorted = allocate(count, sizeof *sorted);
    memcpy(sorted, values, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, by_value);
    double value = sorted[(size_t)ceil(share * (double)(count - 1))];
    free(sorted);
    return value;
}
