/* The game workload, spread over 64 pools of 64 to 4,096 slots, as a game with a pool for each
 * emitter has it. Each kind of pool is held to the results of the packed arrays. */
#define GAME
#define NESTED
#include "particle.h"
#include "sparsearray.h"

#include <stdio.h>

enum { POOLS = 64, LARGEST = 4096 };
#define CAPACITIES(X) \
    X(64)             \
    X(128)            \
    X(256)            \
    X(512)            \
    X(1024)           \
    X(2048)           \
    X(4096)

typedef struct {
    size_t capacity, count;
    void *items;
} emitter;

/* Adds a batch, runs a frame, and returns how many vertices it drew. */
typedef size_t frame_of(emitter *e, const particle *batch, size_t count, vertex *out);

static inline bool step(particle *p, const void *unused) { return (void)unused, particle_step(p); }
static inline bool draw(vertex *out, const particle *p, const void *unused) {
    *out = particle_draw(p);
    return (void)unused, true;
}

#define DEFINE_FRAME(name)                                                                     \
    SPARR_UPDATE(name##_step_all, name, void, step);                                           \
    SPARR_OUTPUT(name##_draw_all, name, vertex, void, draw);                                   \
    static size_t name##_frame(emitter *e, const particle *batch, size_t count, vertex *out) { \
        for (size_t i = 0; i < count; i++) name##_add(e->items, batch[i]);                     \
        name##_step_all(e->items, NULL);                                                       \
        return name##_draw_all(e->items, out, LARGEST, NULL);                                  \
    }
#define DEFINE_FIXED(capacity)                         \
    SPARR_TILES(fixed_##capacity, particle, capacity); \
    DEFINE_FRAME(fixed_##capacity)
CAPACITIES(DEFINE_FIXED)

SPARR_RUNTIME_TILES(tiles, particle);
DEFINE_FRAME(tiles)
SPARR_RUNTIME(rows, particle);
DEFINE_FRAME(rows)
SPARR_SWARM(swarm, particle, SPARR_PACKED_TILES);
DEFINE_FRAME(swarm)

static size_t packed_frame(emitter *e, const particle *batch, size_t count, vertex *out) {
    particle *const items = e->items, *end = items + e->count;
    for (size_t i = 0; i < count && end < items + e->capacity; i++) *end++ = batch[i];
    for (particle *p = items; p < end;) {
        if (RARELY(particle_step(p)))
            *p = *--end;
        else
            p++;
    }
    for (const particle *p = items; p < end; p++) *out++ = particle_draw(p);
    return e->count = (size_t)(end - items);
}

enum { PACKED, FIXED, TILES, ROWS, SWARM, KINDS };
static const contender contenders[KINDS] = {{"packed array", "baseline", true, true},
                                            {"TileSA", "library", false, false},
                                            {"TileSA run-time", "library", false, false},
                                            {"RuntimeSA", "library", false, false},
                                            {"swarm packed tiles", "library", true, false}};

/* Gives the emitter its memory and adds that to *bytes. Returns the function for its frames. */
static frame_of *open_emitter(emitter *e, size_t kind, size_t *bytes) {
    size_t size = e->capacity * sizeof(particle);
    frame_of *frame = packed_frame;
    if (kind == TILES) size = tiles_bytes_for(e->capacity), frame = tiles_frame;
    if (kind == ROWS) size = rows_bytes_for(e->capacity), frame = rows_frame;
    if (kind == SWARM) size = sizeof(swarm) + swarm_bytes_for(e->capacity), frame = swarm_frame;
#define CHOOSE_FIXED(slots)                    \
    if (kind == FIXED && e->capacity == slots) \
        size = sizeof(fixed_##slots), frame = fixed_##slots##_frame;
    CAPACITIES(CHOOSE_FIXED)
    e->items = bench_alloc(size);
    if (kind == TILES) tiles_init(e->items, size, e->capacity);
    if (kind == ROWS) rows_init(e->items, size, e->capacity);
    if (kind == SWARM)
        swarm_init(e->items, (swarm *)e->items + 1, size - sizeof(swarm), e->capacity);
    *bytes += size;
    return frame;
}

static uint64_t frames, seed;

/* As on game, a pool gains a two-hundredth of its capacity in a frame. */
static sample simulate(size_t kind) {
    static vertex vertices[LARGEST];
    emitter emitters[POOLS];
    frame_of *frame_functions[POOLS];
    sample s = {0};
    for (size_t i = 0; i < POOLS; i++) {
        emitters[i] = (emitter){(size_t)64 << i % 7, 0, NULL};
        frame_functions[i] = open_emitter(&emitters[i], kind, &s.bytes);
        s.plain_bytes += emitters[i].capacity * sizeof(particle);
    }

    uint64_t random = seed;
    const double start = bench_start();
    for (uint64_t frame = 0; frame < frames; frame++) {
        for (size_t i = 0; i < POOLS; i++) {
            const size_t capacity = emitters[i].capacity;
            const size_t births = (size_t)((frame + 1) * capacity / 200 - frame * capacity / 200);
            particle batch[LARGEST / 200 + 1];
            for (size_t n = 0; n < births; n++) batch[n] = particle_spawn(&random, NULL);
            const size_t drawn = frame_functions[i](&emitters[i], batch, births, vertices);
            bench_use(vertices);
            s.operations += drawn;
            if (frame + 1 < frames) continue;
            s.checks.count += (int64_t)drawn;
            for (size_t n = 0; n < drawn; n++) s.checks.sum += vertex_sum(vertices[n]);
        }
    }
    s.seconds = bench_stop(start);
    for (size_t i = 0; i < POOLS; i++) free(emitters[i].items);
    return s;
}

static sample measure(const bench_case *self) {
    static sample right;
    if (!right.operations) right = simulate(PACKED);
    sample s = simulate(self->id);
    if (s.operations != right.operations || s.checks.sum != right.checks.sum)
        snprintf(s.error, sizeof s.error, "its vertices differ from those of the packed arrays");
    return s;
}

static void plan(const options *chosen) {
    static const uint64_t frames_by_size[SIZES] = {100, 400, 4000};
    frames = chosen->frames ? chosen->frames : frames_by_size[chosen->size];
    seed = chosen->seed;
    for (size_t kind = 0; kind < KINDS; kind++) {
        bench_case planned = {"pools", 0, contenders[kind], NULL, "", measure, kind};
        snprintf(planned.settings, sizeof planned.settings,
                 "64 pools of 64 to 4096 slots, %zu-byte items, %llu frames, seed %llu",
                 sizeof(particle), (unsigned long long)frames, (unsigned long long)seed);
        bench_add(planned);
    }
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
