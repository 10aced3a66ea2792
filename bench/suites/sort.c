/* Sorting particles by depth: sort_slots beside qsort on pairs of key and slot, which it must
 * match. An operation is one item, and includes working out its key. */
#define GAME
#include "particle.h"
#include "sparsearray.h"

#include <stdio.h>

enum { COUNT = 100000 };
SPARR_BITMAP(rows, particle, COUNT);
SPARR_ORDERING(rows);
SPARR_TILES(tiles, particle, COUNT);
SPARR_ORDERING(tiles);

typedef struct {
    float key;
    uint32_t slot;
} pair;

typedef struct {
    tiles in_tiles;
    rows in_rows;
    pair pairs[COUNT];
    uint64_t slots[2 * COUNT];
} fixture;

static const float forward[3] = {0.48F, 0.6F, 0.64F};

static float depth(const particle *p, const void *ctx) {
    const float *const axis = ctx;
    return p->dx * axis[0] + p->dy * axis[1] + p->dz * axis[2];
}

static int by_key_and_slot(const void *first, const void *second) {
    const pair *const a = first, *const b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->slot > b->slot) - (a->slot < b->slot);
}

static void run_qsort(fixture *f) {
    const particle *const items = rows_at(&f->in_rows, 0);
    for (uint32_t slot = 0; slot < COUNT; slot++)
        f->pairs[slot] = (pair){depth(&items[slot], forward), slot};
    qsort(f->pairs, COUNT, sizeof *f->pairs, by_key_and_slot);
}

static void run_rows(fixture *f) { rows_sort_slots(&f->in_rows, depth, forward, f->slots); }
static void run_tiles(fixture *f) { tiles_sort_slots(&f->in_tiles, depth, forward, f->slots); }

static const struct {
    contender who;
    void (*run)(fixture *);
    size_t bytes;
} jobs[] = {{{"qsort", "baseline", false, true}, run_qsort, sizeof(rows)},
            {{"BitmapSA sort_slots", "library", false, false}, run_rows, sizeof(rows)},
            {{"TileSA sort_slots", "library", false, false}, run_tiles, sizeof(tiles)}};

static uint64_t rounds, seed;

static sample measure(const bench_case *self) {
    fixture *const f = bench_alloc(sizeof *f);
    uint64_t random = seed;
    for (size_t i = 0; i < COUNT; i++) {
        const particle p = particle_spawn(&random, NULL);
        rows_add(&f->in_rows, p);
        tiles_add(&f->in_tiles, p);
    }
    run_qsort(f);

    sample s = {.operations = rounds * COUNT,
                .bytes = jobs[self->id].bytes,
                .plain_bytes = COUNT * sizeof(particle)};
    const double start = bench_now();
    for (uint64_t round = 0; round < rounds; round++) {
        jobs[self->id].run(f);
        bench_use(f);
    }
    s.seconds = bench_now() - start;
    for (size_t i = 0; !self->who.yardstick && i < COUNT; i++)
        if (f->slots[i] != f->pairs[i].slot)
            snprintf(s.error, sizeof s.error, "its order differs from that of qsort");
    free(f);
    return s;
}

static void plan(const options *chosen) {
    static const uint64_t rounds_by_size[SIZES] = {1, 10, 100};
    rounds = rounds_by_size[chosen->size];
    seed = chosen->seed;
    for (size_t id = 0; id < LENGTH(jobs); id++)
        bench_add((bench_case){"sort", 0, jobs[id].who, NULL, "100000 random keys, 32-byte items",
                               measure, id});
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
