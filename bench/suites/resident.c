/* The memory that a RuntimeSA with a generous capacity really takes, as Linux counts it. */
#include "particle.h"
#include "sparsearray.h"

#include <stdio.h>
#include <unistd.h>

enum { ROOM = 100000000, HELD = 100000 };
SPARR_RUNTIME(pool, particle);

static const char statistics[] = "/proc/self/statm";

static size_t resident_bytes(void) {
    char line[256] = "", *resident;
    FILE *const file = fopen(statistics, "r");
    if (!file || !fgets(line, sizeof line, file)) bench_die("cannot read %s", statistics);
    fclose(file);
    strtoull(line, &resident, 10); /* the first field is the address space */
    return strtoull(resident, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

static sample measure(const bench_case *self) {
    (void)self;
    sample s = {.operations = HELD, .plain_bytes = HELD * sizeof(particle)};
    const size_t before = resident_bytes();
    const double start = bench_now();
    pool *const particles = pool_create(ROOM);
    if (!particles) bench_die("no address space for %zu bytes", pool_bytes_for(ROOM));
    for (int32_t i = 0; i < HELD; i++) pool_add(particles, (particle){.x = i});
    bench_use(particles);
    s.seconds = bench_now() - start;
    s.bytes = resident_bytes() - before;
    if (pool_count(particles) != HELD) snprintf(s.error, sizeof s.error, "it lost items");
    pool_destroy(particles);
    return s;
}

static void plan(const options *chosen) {
    (void)chosen;
    bench_add((bench_case){.workload = "resident",
                           .who = {.name = "RuntimeSA", .kind = "library"},
                           .not_run = access(statistics, R_OK) ? "needs Linux" : NULL,
                           .settings = "capacity 100000000, 100000 items of 20 bytes",
                           .measure = measure});
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
