/* A suite for the benchmark's harness, on a made-up machine that is mostly three times as slow. Its
 * speed changes only before a run of the yardstick. `erratic` also varies by itself. */
#include "harness/bench.h"

static sample measure(const bench_case *self) {
    static const double slowdowns[] = {1, 3, 3, 1, 3}, whims[] = {1, 2, 4};
    static size_t changes, erratic_runs;
    changes += self->who.yardstick;
    const double own = self->id ? (double)self->id : whims[erratic_runs++ % LENGTH(whims)];
    return (sample){.seconds = own * slowdowns[changes % LENGTH(slowdowns)], .operations = 1};
}

static void plan(const options *chosen) {
    static const char *const names[] = {"erratic", "packed array", "double", "triple"};
    (void)chosen;
    for (size_t i = 0; i < LENGTH(names); i++)
        bench_add((bench_case){.workload = "high",
                               .who = {names[i], i == 1 ? "baseline" : "library", false, i == 1},
                               .measure = measure,
                               .id = i});
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
