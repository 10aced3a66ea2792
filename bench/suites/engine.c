/* What an engine does around its update, on packed tiles: a bounding box, drawing by depth, and
 * giving memory back. Each is held to the result of a packed array. */
#define GAME
#define NESTED
#include "particle.h"
#include "sparsearray.h"

#include <stdio.h>

enum { COUNT = 16384, SURVIVORS = 100 };

typedef struct {
    vec3 low, high;
} box;

static inline bool box_of(box *out, const particle *p, const void *unused) {
    return (void)unused, out->low = out->high = p->pos, true;
}

static inline float lesser(float a, float b) { return a < b ? a : b; }
static inline float greater(float a, float b) { return a > b ? a : b; }

static inline void widen(box *b, const box *by) {
    b->low = (vec3){lesser(b->low.x, by->low.x), lesser(b->low.y, by->low.y),
                    lesser(b->low.z, by->low.z)};
    b->high = (vec3){greater(b->high.x, by->high.x), greater(b->high.y, by->high.y),
                     greater(b->high.z, by->high.z)};
}

typedef struct {
    vertex shown;
    float depth;
} sprite;

static inline bool step(particle *p, const void *unused) { return (void)unused, particle_step(p); }
static inline bool sprite_of(sprite *out, const particle *p, const void *unused) {
    out->shown = particle_draw(p);
    out->depth = p->pos.x * 0.48F + p->pos.y * 0.6F + p->pos.z * 0.64F;
    return (void)unused, true;
}

SPARR_SWARM(sparks, particle, SPARR_PACKED_TILES);
SPARR_UPDATE(sparks_step, sparks, void, step);
SPARR_OUTPUT(sparks_sprites, sparks, sprite, void, sprite_of);
SPARR_REDUCE(sparks_bounds, sparks, box, void, box_of, widen);

/* The swarm and the array start with the same items, and a job uses one of them. */
typedef struct {
    sparks swarm;
    particle items[COUNT];
    size_t count;
    uint64_t random;
    box bounds;
    sprite sprites[COUNT];
    vertex vertices[COUNT];
    uint32_t order[COUNT];
    uint64_t scratch[2 * COUNT];
} scene;

static const box nothing = {{1e30F, 1e30F, 1e30F}, {-1e30F, -1e30F, -1e30F}};

static NOINLINE void bound_array(scene *now) {
    box all = nothing;
    for (const particle *p = now->items; p < now->items + now->count; p++)
        widen(&all, &(box){p->pos, p->pos});
    now->bounds = all;
}

static NOINLINE void bound_by_values(scene *now) {
    box all = nothing;
    SPARR_FOREACH_VALUE(sparks, &now->swarm, id, p) widen(&all, &(box){p.pos, p.pos});
    now->bounds = all;
}

static NOINLINE void bound_by_reducing(scene *now) {
    sparks_bounds(&now->swarm, &now->bounds, NULL);
}

static NOINLINE void draw_sorted(scene *now, size_t count) {
    sparr_sort_order(&now->sprites->depth, sizeof(sprite), count, now->order, now->scratch);
    for (size_t i = 0; i < count; i++) now->vertices[i] = now->sprites[now->order[i]].shown;
}

static NOINLINE void play_array(scene *now) {
    particle *end = now->items + now->count;
    for (particle *p = now->items; p < end;) {
        if (RARELY(particle_step(p)))
            *p = *--end;
        else
            p++;
    }
    while (end < now->items + COUNT) *end++ = particle_spawn(&now->random, NULL);
    for (size_t i = 0; i < now->count; i++) sprite_of(&now->sprites[i], &now->items[i], NULL);
    draw_sorted(now, now->count);
}

static NOINLINE void play_swarm(scene *now) {
    for (size_t dead = sparks_step(&now->swarm, NULL); dead--;)
        sparks_add(&now->swarm, particle_spawn(&now->random, NULL));
    draw_sorted(now, sparks_sprites(&now->swarm, now->sprites, COUNT, NULL));
}

/* Items of equal depth may come in either order, so this weighs only the depths by their places. */
static int64_t checksum(const scene *now) {
    const box b = now->bounds;
    int64_t sum = vertex_sum((vertex){b.low.x, b.low.y, b.low.z, 0}) +
                  3 * vertex_sum((vertex){b.high.x, b.high.y, b.high.z, 0});
    for (size_t i = 0; i < COUNT; i++)
        sum += vertex_sum(now->vertices[i]) +
               (int64_t)i * vertex_sum((vertex){now->sprites[now->order[i]].depth, 0, 0, 0});
    return sum;
}

static const struct {
    const char *workload;
    contender who;
    void (*run)(scene *);
    size_t baseline;
    uint32_t repeats;
} jobs[] = {{"bounds", {"packed array", "baseline", true, true}, bound_array, 0, 10},
            {"bounds", {"swarm, reduction", "library", true, false}, bound_by_reducing, 0, 10},
            {"bounds", {"swarm, loop over values", "library", true, false}, bound_by_values, 0, 10},
            {"depth", {"packed array", "baseline", true, true}, play_array, 3, 1},
            {"depth", {"swarm packed tiles", "library", true, false}, play_swarm, 3, 1}};

static uint32_t rounds;

static sample run(size_t job) {
    scene *const now = bench_alloc(sizeof *now);
    sample s = {0};
    now->random = 1;
    while (now->count < COUNT) {
        particle p = particle_spawn(&now->random, NULL);
        p.pos = p.vel;
        sparks_add(&now->swarm, now->items[now->count++] = p);
    }
    const double start = bench_now();
    for (uint32_t round = 0; round < rounds * jobs[job].repeats; round++, s.operations += COUNT) {
        jobs[job].run(now);
        bench_use(now);
    }
    s.seconds = bench_now() - start;
    s.checks.sum = checksum(now);
    sparks_free(&now->swarm);
    free(now);
    return s;
}

static sample measure(const bench_case *self) {
    static sample right[LENGTH(jobs)];
    const size_t baseline = jobs[self->id].baseline;
    if (!right[baseline].operations) right[baseline] = run(baseline);
    sample s = run(self->id);
    if (s.checks.sum != right[baseline].checks.sum)
        snprintf(s.error, sizeof s.error, "its result differs from that of the packed array");
    return s;
}

static bool is_culled(particle *p, void *every) {
    return p->colour % *(const uint32_t *)every != 0;
}

/* Leaves 100 scattered survivors. An operation is one of the items that the swarm once had. */
static sample measure_trim(const bench_case *self) {
    static sparks all;
    uint32_t every = (uint32_t)self->id / SURVIVORS;
    for (uint32_t i = 0; i < self->id; i++) sparks_add(&all, (particle){.colour = i});
    sparks_delete_if(&all, is_culled, &every);
    const uint64_t hash = sparks_hash(&all);
    const double start = bench_now();
    const bool trimmed = sparks_trim(&all);
    sample s = {.seconds = bench_now() - start,
                .operations = self->id,
                .bytes = sparks_bytes(&all),
                .plain_bytes = SURVIVORS * sizeof(particle)};
    if (!trimmed || sparks_hash(&all) != hash || !sparks_check(&all))
        snprintf(s.error, sizeof s.error, "trim failed, or changed the items");
    sparks_free(&all);
    return s;
}

static void plan(const options *chosen) {
    static const uint32_t rounds_by_size[SIZES] = {1, 400, 4000};
    const contender trimmer = {"swarm packed tiles", "library", true, true};
    rounds = rounds_by_size[chosen->size];
    for (size_t i = 0; i < LENGTH(jobs); i++)
        bench_add((bench_case){jobs[i].workload, 0, jobs[i].who, NULL, "16384 items of 32 bytes",
                               measure, i});
    for (size_t peak = 10000; peak <= (chosen->size == SMOKE ? 10000 : 1000000); peak *= 10)
        bench_add((bench_case){"trim", (double)peak, trimmer, NULL,
                               "100 scattered survivors of 32 bytes", measure_trim, peak});
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
