/* What a benchmark suite sees of the harness. A program is the harness linked with suites, which
 * announce themselves before main and then plan their cases. */
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BEFORE_MAIN static __attribute__((constructor))
#define NOINLINE __attribute__((noinline, aligned(64)))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* A loop's time can move by a fifth with its address. This starts each object file's code on a
 * page, so that what else is linked in moves none of it within its page. */
static __attribute__((used, aligned(4096))) void bench_page(void) {}

typedef enum { SMOKE, QUICK, FULL, SIZES } run_size;

typedef struct {
    run_size size;
    uint64_t seed;
    uint64_t frames, period, batch; /* 0 keeps each workload's own */
    uint64_t repetitions;
    const char *table; /* NULL for none */
    bool progress, reference, take_turns, paired, settle;
} options;

typedef struct {
    int64_t count, sum, order;
} checksums;

/* One repetition. */
typedef struct {
    double seconds;
    uint64_t operations;
    size_t bytes;       /* the most that the container held */
    size_t plain_bytes; /* what a plain array of its capacity holds */
    checksums checks;
    char error[200]; /* empty when the result was right */
} sample;

typedef struct {
    const char *name;
    const char *kind; /* "library", "baseline" or "peer" */
    bool moves;       /* its items do not keep their addresses */
    bool yardstick;   /* the ratios of a workload are to this one */
} contender;

typedef struct bench_case bench_case;
struct bench_case {
    const char *workload;
    double x; /* its place in a sweep, or 0 */
    contender who;
    const char *not_run; /* the reason, or NULL */
    char settings[160];
    sample (*measure)(const bench_case *self);
    size_t id; /* for `measure` to use as it likes */
};

void bench_suite(void (*plan)(const options *chosen));
void bench_add(bench_case planned);
void bench_add_peer(bench_case planned, const char *version); /* of the library that it is from */

/* Prints one line and exits with status 2. */
__attribute__((noreturn, format(printf, 1, 2))) void bench_die(const char *format, ...);

/* Zeroed, aligned to 64 and already paged in, so that no page fault is timed. For free(). */
void *bench_alloc(size_t size);
double bench_now(void);

/* The user and system time of the child processes that were waited for, and of theirs. */
double bench_children_seconds(void);

/* bench_now, and the seconds since then, for the ends of a timed pass. `make explain` counts what
 * happens between these two, and finds them by name. */
double bench_start(void);
double bench_stop(double start);

/* The study's generator. */
static inline uint64_t bench_draw(uint64_t *random) {
    return *random = *random * 6364136223846793005U + 1442695040888963407U;
}

/* A draw below the limit, from the high bits, which are the random ones. */
static inline uint32_t bench_below(uint64_t *random, uint32_t limit) {
    return (uint32_t)((bench_draw(random) >> 32) * limit >> 32);
}

/* Makes the compiler assume that the memory is read here. */
static inline void bench_use(const void *memory) {
    __asm__ volatile("" : : "r"(memory) : "memory");
}

/* 0 to count - 1 in a random order. For free(). */
uint32_t *bench_shuffled(uint32_t count, uint64_t seed);

#ifdef __cplusplus
}
#endif
#endif
