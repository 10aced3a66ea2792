/* The game workload, with the vertices in birth order, as alpha blending needs them. Each row is
 * held to the vertices of an array that closes its holes during the update. */
#define GAME
#define NESTED
#include "particle.h"
#include "sparsearray.h"

#include <stdio.h>

enum { SLOTS = 100000, BATCH = 500 };

/* Adds a batch, runs a frame, and returns how many vertices it drew. */
typedef size_t frame_of(void *pool, const particle *batch, vertex *out);

typedef struct {
    size_t count;
    particle items[SLOTS];
} closing;

static size_t closing_frame(void *pool, const particle *batch, vertex *out) {
    closing *const a = pool;
    particle *end = a->items + a->count, *kept = a->items;
    for (size_t i = 0; i < BATCH && end < a->items + SLOTS; i++) *end++ = batch[i];
    for (const particle *from = a->items; from < end; from++) {
        particle p = *from;
        if (!RARELY(particle_step(&p))) *kept++ = p;
    }
    for (const particle *p = a->items; p < kept; p++) *out++ = particle_draw(p);
    return a->count = (size_t)(kept - a->items);
}

static inline bool step(particle *p, const void *unused) { return (void)unused, particle_step(p); }
static inline bool draw(vertex *out, const particle *p, const void *unused) {
    *out = particle_draw(p);
    return (void)unused, true;
}

/* It compacts when the batch would not fit, or when a sixth of the slots in use are holes. */
#define DEFINE_FRAME(name)                                                    \
    SPARR_ORDERING(name);                                                     \
    SPARR_UPDATE(name##_step_all, name, void, step);                          \
    SPARR_OUTPUT(name##_draw_all, name, vertex, void, draw);                  \
    static size_t name##_frame(void *a, const particle *batch, vertex *out) { \
        const size_t used = name##_prev(a, SPARR_NONE) + 1;                   \
        if (used + BATCH > SLOTS || used - name##_count(a) > used / 6)        \
            name##_compact(a, NULL, NULL);                                    \
        for (size_t i = 0; i < BATCH; i++) name##_append(a, batch[i]);        \
        name##_step_all(a, NULL);                                             \
        return name##_draw_all(a, out, SLOTS, NULL);                          \
    }

SPARR_BITMAP(rows, particle, SLOTS);
DEFINE_FRAME(rows)
SPARR_TILES(tiles, particle, SLOTS);
DEFINE_FRAME(tiles)

SPARR_SWARM(swarm, particle, SPARR_BIRTH_TILES);
SPARR_UPDATE(swarm_step_all, swarm, void, step);
SPARR_OUTPUT(swarm_draw_all, swarm, vertex, void, draw);

static size_t swarm_frame(void *a, const particle *batch, vertex *out) {
    for (size_t i = 0; i < BATCH; i++) swarm_add(a, batch[i]);
    swarm_step_all(a, NULL);
    return swarm_draw_all(a, out, SLOTS, NULL);
}

static const struct {
    contender who;
    size_t bytes;
    frame_of *frame;
} kinds[] = {{{"closing array", "baseline", true, true}, sizeof(closing), closing_frame},
             {{"BitmapSA append", "library", true, false}, sizeof(rows), rows_frame},
             {{"TileSA append", "library", true, false}, sizeof(tiles), tiles_frame},
             {{"swarm birth tiles", "library", true, false}, sizeof(swarm), swarm_frame}};

static uint64_t frames, seed;

static sample simulate(size_t kind) {
    const size_t behind = kinds[kind].frame == swarm_frame ? swarm_bytes_for(SLOTS) : 0;
    void *const pool = bench_alloc(kinds[kind].bytes + behind);
    if (behind) swarm_init(pool, (swarm *)pool + 1, behind, SLOTS);
    vertex *const vertices = bench_alloc(SLOTS * sizeof *vertices);
    sample s = {.bytes = kinds[kind].bytes + behind, .plain_bytes = SLOTS * sizeof(particle)};
    uint64_t random = seed;
    size_t drawn = 0;
    const double start = bench_start();
    for (uint64_t frame = 0; frame < frames; frame++) {
        particle batch[BATCH];
        for (size_t i = 0; i < BATCH; i++) batch[i] = particle_spawn(&random, NULL);
        drawn = kinds[kind].frame(pool, batch, vertices);
        bench_use(vertices);
        s.operations += drawn;
    }
    s.seconds = bench_stop(start);

    s.checks.count = (int64_t)drawn;
    for (size_t i = 0; i < drawn; i++) {
        s.checks.sum += vertex_sum(vertices[i]);
        s.checks.order += (int64_t)(i * (vertices[i].colour % 256));
    }
    free(vertices);
    free(pool);
    return s;
}

static sample measure(const bench_case *self) {
    static sample right;
    if (!right.operations) right = simulate(0);
    sample s = simulate(self->id);
    if (s.operations != right.operations || s.checks.sum != right.checks.sum ||
        s.checks.order != right.checks.order)
        snprintf(s.error, sizeof s.error, "its vertices differ from those of the closing array");
    return s;
}

static void plan(const options *chosen) {
    static const uint64_t frames_by_size[SIZES] = {100, 400, 4000};
    frames = chosen->frames ? chosen->frames : frames_by_size[chosen->size];
    seed = chosen->seed;
    for (size_t kind = 0; kind < LENGTH(kinds); kind++) {
        bench_case planned = {"birth", 0, kinds[kind].who, NULL, "", measure, kind};
        snprintf(planned.settings, sizeof planned.settings,
                 "capacity %d, %zu-byte items, %llu frames, period 1, batch %d, seed %llu", SLOTS,
                 sizeof(particle), (unsigned long long)frames, BATCH, (unsigned long long)seed);
        bench_add(planned);
    }
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
