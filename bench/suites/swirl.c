/* One thread against two through f_mark and f_part, on a swarm that fits in the cache and whose
 * kernel does real work. Two threads must leave the same swarm and the same vertices as one. */
#include "harness/bench.h"
#include "sparsearray.h"

#include <stdio.h>

#ifdef _OPENMP
#include <omp.h>
#define WITHOUT_THREADS NULL
#else
#define WITHOUT_THREADS "the compiler has no OpenMP"
#endif

enum { MOTES = 16384 };

typedef struct {
    float x, y, dx, dy, life;
} mote;

static inline void scatter(mote *m, uint32_t i, const uint32_t *first_seed) {
    uint32_t seed = *first_seed + i;
    m->x = sparr_random(&seed) * 20 - 10, m->y = sparr_random(&seed) * 20 - 10;
    m->life = sparr_random(&seed) * 20;
}

/* A wind that varies from place to place, and a pull towards the centre. */
static inline bool swirl(mote *m, const float *dt) {
    const float pull = sparr_rsqrt(m->x * m->x + m->y * m->y), drag = sparr_exp(-*dt * pull);
    m->dx = m->dx * drag + (sparr_sin(m->y + m->life) - m->x * pull) * *dt;
    m->dy = m->dy * drag + (sparr_cos(m->x - m->life) - m->y * pull) * *dt;
    m->x += m->dx * *dt, m->y += m->dy * *dt;
    return (m->life -= *dt) <= 0;
}

typedef struct {
    float x, y, size;
    uint32_t colour;
} vertex;

static inline bool shade(vertex *out, const mote *m, const void *unused) {
    const float heat = (m->dx * m->dx + m->dy * m->dy) / 16;
    *out = (vertex){m->x, m->y, 1 + heat, sparr_rgba(1, heat, heat / 2, m->life)};
    return (void)unused, true;
}

SPARR_SWARM(motes, mote, SPARR_PACKED_TILES);
SPARR_SPAWN(motes_scatter, motes, uint32_t, scatter);
SPARR_UPDATE(motes_swirl, motes, float, swirl);
SPARR_OUTPUT(motes_shade, motes, vertex, void, shade);

static uint32_t frames;
static vertex vertices[MOTES];

static sample run(size_t threads) {
    const float dt = 1.0F / 60;
    static motes all;
    sample s = {0};
    const double start = bench_now();
    for (uint32_t frame = 0; frame < frames; frame++, s.operations += MOTES) {
        const uint32_t seed = frame * MOTES;
        motes_scatter(&all, MOTES - motes_count(&all), &seed);
#ifdef _OPENMP
#pragma omp parallel for num_threads((int)threads)
#endif
        for (size_t part = 0; part < threads; part++) motes_swirl_mark(&all, &dt, part, threads);
        motes_delete_marked(&all, NULL, NULL);
#ifdef _OPENMP
#pragma omp parallel for num_threads((int)threads)
#endif
        for (size_t part = 0; part < threads; part++) {
            const size_t first = motes_part_start(&all, part, threads);
            motes_shade_part(&all, vertices + first, MOTES - first, NULL, part, threads);
        }
    }
    s.seconds = bench_now() - start;
#ifdef _OPENMP
    omp_pause_resource_all(
        omp_pause_soft); /* or an idle thread would spin while the next row is timed */
#endif
    s.checks.sum =
        (int64_t)((motes_hash(&all) +
                   sparr_hash_item_(vertices, motes_count(&all) * sizeof *vertices, 0)) >>
                  1);
    motes_free(&all);
    return s;
}

static sample measure(const bench_case *self) {
    static sample right;
    if (!right.operations) right = run(1);
    sample s = run(self->id);
    if (s.checks.sum != right.checks.sum)
        snprintf(s.error, sizeof s.error, "its hash differs from that of one thread");
    return s;
}

static void plan(const options *chosen) {
    static const uint32_t frames_by_size[SIZES] = {5, 2000, 20000};
    const contender one = {"swarm, 1 thread", "library", true, true},
                    two = {"swarm, 2 threads", "library", true, false};
    frames = frames_by_size[chosen->size];
    bench_add((bench_case){"swirl", 0, one, NULL, "16384 items of 20 bytes", measure, 1});
    bench_add(
        (bench_case){"swirl", 0, two, WITHOUT_THREADS, "16384 items of 20 bytes", measure, 2});
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
