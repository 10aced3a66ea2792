/* Each kernel of game_kernels.h on TileSA, beside BitmapSA's delete_if, in a pool that is full and
 * in pools with scattered holes. Nothing dies while the clock runs. */
#include "game_kernels.h"
#include "harness/bench.h"
#include "sparsearray.h"

#include <stdio.h>
#include <stdlib.h>

enum { CAPACITY = 4096, FRAMES = 100 };

static const world *const volatile unknown_world = &the_world;
static uint64_t rounds, seed;

/* Defines NAME_measure, which times `frame` on fresh items, round after round. */
#define DEFINE_MEASURE(name, kernel, put, frame)                                   \
    static sample name##_measure(const bench_case *self) {                         \
        name *const a = bench_alloc(sizeof *a);                                    \
        sample s = {.bytes = sizeof *a, .plain_bytes = CAPACITY * sizeof(kernel)}; \
        for (uint64_t round = 0; round < rounds; round++) {                        \
            uint64_t random = seed;                                                \
            name##_clear(a);                                                       \
            for (size_t slot = 0; slot < CAPACITY; slot++) {                       \
                const kernel item = kernel##_spawn(bench_draw(&random));           \
                if (bench_below(&random, 100) < self->x) put;                      \
            }                                                                      \
            size_t deleted = 0;                                                    \
            const double start = bench_now();                                      \
            for (int n = 0; n < FRAMES; n++) deleted += frame;                     \
            s.seconds += bench_now() - start;                                      \
            s.operations += FRAMES * name##_count(a);                              \
            if (deleted) snprintf(s.error, sizeof s.error, "an item died");        \
        }                                                                          \
        free(a);                                                                   \
        return s;                                                                  \
    }

#define DEFINE(kernel)                                                                       \
    SPARR_TILES(kernel##_tiles, kernel, CAPACITY);                                           \
    SPARR_BITMAP(kernel##_rows, kernel, CAPACITY);                                           \
    SPARR_UPDATE(kernel##_on_tiles, kernel##_tiles, world, kernel##_step);                   \
    static inline __attribute__((flatten)) bool kernel##_callback(kernel *item, void *ctx) { \
        return kernel##_step(item, ctx);                                                     \
    }                                                                                        \
    static NOINLINE size_t kernel##_on_rows(kernel##_rows *a, world w) {                     \
        return kernel##_rows_delete_if(a, kernel##_callback, &w);                            \
    }                                                                                        \
    DEFINE_MEASURE(kernel##_tiles, kernel, kernel##_tiles_add_at(a, slot, item),             \
                   kernel##_on_tiles(a, unknown_world))                                      \
    DEFINE_MEASURE(kernel##_rows, kernel, *kernel##_rows_new_at(a, slot) = item,             \
                   kernel##_on_rows(a, *unknown_world))
KERNELS(DEFINE)

static void add_cases(const char *kernel, contender who, sample (*measure)(const bench_case *)) {
    for (int percent = 25; percent <= 100; percent += 25)
        bench_add((bench_case){kernel, percent, who, NULL, "capacity 4096", measure, 0});
}

static void plan(const options *chosen) {
    static const uint64_t rounds_by_size[SIZES] = {1, 3, 30};
    const contender tiles = {"TileSA", "library", false, false};
    const contender rows = {"BitmapSA delete_if", "library", false, true};
    rounds = rounds_by_size[chosen->size];
    seed = chosen->seed;
#define ADD(kernel)                                    \
    add_cases(#kernel, tiles, kernel##_tiles_measure); \
    add_cases(#kernel, rows, kernel##_rows_measure);
    KERNELS(ADD)
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
