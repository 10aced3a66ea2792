#include "timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int ascending(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double timing_quantile(const double *values, size_t count, double share) {
    double *const sorted =
        memcpy(bench_alloc((count + 1) * sizeof *sorted), values, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, ascending);
    const double place = share * (double)(count - 1);
    const size_t below = (size_t)place;
    const double found =
        sorted[below] + (sorted[below + 1] - sorted[below]) * (place - (double)below);
    free(sorted);
    return found;
}

double *timing_seconds(const result *r, double usual_pace) {
    double *const seconds = bench_alloc(r->repetitions * sizeof *seconds);
    for (size_t i = 0; i < r->repetitions; i++) seconds[i] = r->timings[i].seconds;
    if (!r->repetitions || usual_pace <= 0) return seconds;
    const double median = timing_quantile(seconds, r->repetitions, 0.5);
    for (size_t i = 0; i < r->repetitions; i++) {
        const double pace = r->planned.who.yardstick ? median : r->timings[i].pace;
        if (pace > 0) seconds[i] *= usual_pace / pace;
    }
    return seconds;
}

double timing_doubt(const result *r) {
    const size_t count = r->repetitions;
    double *const seconds = timing_seconds(r, 1);
    const double spread =
        timing_quantile(seconds, count, 0.75) - timing_quantile(seconds, count, 0.25);
    const double doubt = 1.58 * spread / sqrt((double)count) / timing_quantile(seconds, count, 0.5);
    free(seconds);
    return doubt;
}
