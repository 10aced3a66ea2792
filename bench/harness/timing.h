/* The repetitions of one case, and how sure their median is.
 *
 * A shared machine may run at half speed for seconds. So a repetition can be paired with a run of
 * its workload's yardstick just before it, and is then judged by the ratio of the two. */
#ifndef TIMING_H
#define TIMING_H

#include "bench.h"

typedef struct {
    double seconds;
    double pace; /* the yardstick's seconds in the paired run, or 0 */
} timing;

typedef struct {
    bench_case planned;
    const char *version; /* of a peer, or empty */
    sample last;
    timing *timings; /* of each repetition so far */
    size_t repetitions, runs;
    double real_seconds, cpu_seconds; /* of all runs, with their set-up */
} result;

/* The number that lies `share` of the way up some others. */
double timing_quantile(const double *values, size_t count, double share);

/* The seconds of each repetition, for free(). Given the yardstick's usual seconds and not 0, a
 * paired one is scaled to what it would have taken at that pace, and so is a yardstick's median. */
double *timing_seconds(const result *r, double usual_pace);

/* How far off the median may be, as a share of it. This is the notch of a box plot. */
double timing_doubt(const result *r);

#endif
