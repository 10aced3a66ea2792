/* The small services of bench.h. */
#include "bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

void bench_die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(2);
}

void *bench_alloc(size_t size) {
    void *const memory = aligned_alloc(64, (size / 64 + 1) * 64);
    if (!memory) bench_die("out of memory for %zu bytes", size);
    return memset(memory, 0, size);
}

double bench_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_children_seconds(void) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6;
}

NOINLINE double bench_start(void) { return bench_now(); }
NOINLINE double bench_stop(double start) { return bench_now() - start; }

uint32_t *bench_shuffled(uint32_t count, uint64_t seed) {
    uint32_t *const values = bench_alloc(count * sizeof *values);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = bench_below(&seed, i + 1);
        values[i] = values[other];
        values[other] = i;
    }
    return values;
}
