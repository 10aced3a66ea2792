/* What a swarm costs outside a large frame: spawning, and many small swarms. Each
 * is held to the result of its baseline. */
#define GAME
#define NESTED
#include "particle.h"
#include "sparsearray.h"

#include <stdio.h>

enum { BURST = 16384, EMITTERS = 64, LARGEST = 400, TINY_EMITTERS = 2000, LONGEST_LIFE = 40 };

static inline void scatter(particle *p, uint32_t i, const uint32_t *first_seed) {
    uint32_t seed = *first_seed + i;
    p->vel.x = sparr_random(&seed) * 16 - 8, p->vel.y = sparr_random(&seed) * 16;
    p->vel.z = sparr_random(&seed) * 16 - 8, p->life = sparr_random(&seed) * 3 + 1;
    p->colour = 0xffc040;
}

static inline bool step(particle *p, const void *unused) { return (void)unused, particle_step(p); }
static inline bool draw(vertex *out, const particle *p, const void *unused) {
    return (void)unused, *out = particle_draw(p), true;
}

SPARR_SWARM(sparks, particle, SPARR_PACKED_TILES);
SPARR_SPAWN(sparks_scatter, sparks, uint32_t, scatter);
SPARR_UPDATE(sparks_step, sparks, void, step);
SPARR_OUTPUT(sparks_draw, sparks, vertex, void, draw);

/* Either a swarm or a packed array. */
typedef struct {
    bool is_swarm;
    sparks swarm;
    particle *items;
    size_t count;
} emitter;

static NOINLINE void refill(emitter *e, size_t wanted, uint32_t seed) {
    if (e->is_swarm) {
        sparks_scatter(&e->swarm, wanted - sparks_count(&e->swarm), &seed);
        return;
    }
    particle *const items = e->items + e->count;
    for (size_t i = 0; i < wanted - e->count; i++) {
        particle p = {{0, 0, 0}, {0, 0, 0}, 0, 0};
        scatter(&p, (uint32_t)i, &seed);
        items[i] = p;
    }
    e->count = wanted;
}

static NOINLINE size_t frame(emitter *e, vertex *out) {
    if (e->is_swarm) return sparks_step(&e->swarm, NULL), sparks_draw(&e->swarm, out, BURST, NULL);
    particle *end = e->items + e->count;
    for (particle *p = e->items; p < end;) {
        if (RARELY(particle_step(p)))
            *p = *--end;
        else
            p++;
    }
    for (const particle *p = e->items; p < end; p++) *out++ = particle_draw(p);
    return e->count = (size_t)(end - e->items);
}

static vertex vertices[BURST];
static uint32_t rounds;

static void finish(emitter *e, sample *s) {
    for (size_t drawn = frame(e, vertices); drawn--;) s->checks.sum += vertex_sum(vertices[drawn]);
    sparks_free(&e->swarm);
    free(e->items);
}

/* Fills a pool whose items have all died. Only the filling is timed. */
static sample spawn(bool is_swarm) {
    emitter e = {.is_swarm = is_swarm, .items = bench_alloc(BURST * sizeof(particle))};
    sample s = {0};
    refill(&e, BURST, 0);
    for (uint32_t round = 0; round < rounds / 100 + 1; round++, s.operations += BURST) {
        while (frame(&e, vertices)) bench_use(vertices);
        const double start = bench_now();
        refill(&e, BURST, round);
        s.seconds += bench_now() - start;
    }
    finish(&e, &s);
    return s;
}

/* Emitters of 20 to 400 particles, which grow from empty and replace their dead in each frame. */
static sample many(bool is_swarm) {
    emitter emitters[EMITTERS];
    sample s = {0};
    for (size_t i = 0; i < EMITTERS; i++)
        emitters[i] =
            (emitter){.is_swarm = is_swarm, .items = bench_alloc(LARGEST * sizeof(particle))};
    const double start = bench_now();
    for (uint32_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < EMITTERS; i++) {
            refill(&emitters[i], 20 + i * (LARGEST - 20) / (EMITTERS - 1), round * 1000);
            s.operations += frame(&emitters[i], vertices);
            bench_use(vertices);
        }
    }
    s.seconds = bench_now() - start;
    for (size_t i = 0; i < EMITTERS; i++) finish(&emitters[i], &s);
    return s;
}

/* A particle that lives for up to LONGEST_LIFE frames. */
static inline particle spark_of(uint64_t *random) {
    static const scenario brief = {.lives = {LONGEST_LIFE, false}};
    return particle_spawn(random, &brief);
}

static NOINLINE void emit(emitter *e, uint64_t *random) {
    if (e->is_swarm)
        sparks_add(&e->swarm, spark_of(random));
    else
        e->items[e->count++] = spark_of(random);
}

/* Emitters that add one particle in each frame, and so have about 20. */
static sample tiny(bool is_swarm) {
    emitter *const emitters = bench_alloc(TINY_EMITTERS * sizeof *emitters);
    sample s = {0};
    uint64_t random = 1;
    double start = 0;
    for (size_t i = 0; i < TINY_EMITTERS; i++)
        emitters[i] = (emitter){
            .is_swarm = is_swarm,
            .items = is_swarm ? NULL : bench_alloc((LONGEST_LIFE + 1) * sizeof(particle))};
    for (uint32_t round = 0; round <= LONGEST_LIFE + rounds / 4; round++) {
        if (round == LONGEST_LIFE) s.operations = 0, start = bench_now();
        for (size_t i = 0; i < TINY_EMITTERS; i++) {
            emit(&emitters[i], &random);
            s.operations += frame(&emitters[i], vertices);
            bench_use(vertices);
        }
    }
    s.seconds = bench_now() - start;
    for (size_t i = 0; i < TINY_EMITTERS; i++) finish(&emitters[i], &s);
    free(emitters);
    return s;
}

static const struct {
    const char *workload, *settings;
    sample (*run)(bool is_swarm);
} jobs[] = {{"spawn", "16384 items of 32 bytes at once", spawn},
            {"emitters", "64 pools of 20 to 400 items of 32 bytes", many},
            {"tiny", "2000 pools of about 20 items of 32 bytes", tiny}};

static sample measure(const bench_case *self) {
    static sample right[LENGTH(jobs)];
    if (!right[self->id].operations) right[self->id] = jobs[self->id].run(false);
    sample s = jobs[self->id].run(!self->who.yardstick);
    if (s.operations != right[self->id].operations || s.checks.sum != right[self->id].checks.sum)
        snprintf(s.error, sizeof s.error, "its vertices differ from those of the packed array");
    return s;
}

static void plan(const options *chosen) {
    static const uint32_t rounds_by_size[SIZES] = {10, 800, 8000};
    const contender contenders[] = {{"packed array", "baseline", true, true},
                                    {"swarm packed tiles", "library", true, false}};
    rounds = rounds_by_size[chosen->size];
    for (size_t i = 0; i < 2 * LENGTH(jobs); i++) {
        bench_case planned = {jobs[i / 2].workload, 0, contenders[i % 2], NULL, "", measure, i / 2};
        snprintf(planned.settings, sizeof planned.settings, "%s", jobs[i / 2].settings);
        bench_add(planned);
    }
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
