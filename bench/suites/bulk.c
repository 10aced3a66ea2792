/* Bulk work on a dense BitmapSA beside memcpy, in and beyond the cache, and loading with new_at.
 * An operation is one item of 20 bytes. */
#include "particle.h"
#include "sparsearray.h"

#include <stdio.h>

enum { MOST = 1000000 };
SPARR_BITMAP(pool, particle, MOST);

typedef struct {
    size_t count;
    particle *items, *packed;
    pool *source, *target;
    uint32_t *order;
    uint64_t hash;
} fixture;

static void run_memcpy(fixture *f) { memcpy(f->packed, f->items, f->count * sizeof(particle)); }
static void run_pack(fixture *f) { pool_pack(f->source, f->packed, MOST); }
static void run_copy(fixture *f) { pool_copy(f->target, f->source); }
static void run_hash(fixture *f) { f->hash = pool_hash(f->source); }

static void run_add_many(fixture *f) {
    pool_clear(f->target);
    pool_add_many(f->target, f->items, f->count);
}

static void run_load(fixture *f) {
    pool_clear(f->target);
    for (size_t i = 0; i < f->count; i++)
        *pool_new_at(f->target, f->order[i]) = f->items[f->order[i]];
}

static bool packed_right(fixture *f) {
    return memcmp(f->packed, f->items, f->count * sizeof(particle)) == 0;
}
static bool target_right(fixture *f) { return pool_mismatch(f->target, f->source) == SPARR_NONE; }

static bool hash_right(fixture *f) {
    run_add_many(f);
    const bool same = pool_hash(f->target) == f->hash;
    pool_at(f->target, f->count - 1)->x ^= 1;
    return same && pool_hash(f->target) != f->hash;
}

static const struct {
    const char *workload, *name;
    void (*run)(fixture *);
    bool (*right)(fixture *);
    size_t counts[4];
} jobs[] = {
    {"bulk", "memcpy", run_memcpy, packed_right, {10000, MOST}},
    {"bulk", "BitmapSA pack", run_pack, packed_right, {10000, MOST}},
    {"bulk", "BitmapSA copy", run_copy, target_right, {10000, MOST}},
    {"bulk", "BitmapSA hash", run_hash, hash_right, {10000, MOST}},
    {"bulk", "BitmapSA add_many", run_add_many, target_right, {10000, MOST}},
    {"load", "BitmapSA new_at", run_load, target_right, {MOST / 8, MOST / 4, MOST / 2, MOST}},
};

static uint64_t work, seed;

static sample measure(const bench_case *self) {
    const size_t count = (size_t)self->x, bytes = count * sizeof(particle);
    fixture f = {count,
                 bench_alloc(bytes),
                 bench_alloc(bytes),
                 bench_alloc(sizeof(pool)),
                 bench_alloc(sizeof(pool)),
                 bench_shuffled((uint32_t)count, seed),
                 0};
    uint64_t random = seed;
    for (size_t i = 0; i < count; i++) f.items[i] = particle_spawn(&random, NULL);
    pool_add_many(f.source, f.items, count);

    sample s = {.bytes = sizeof(pool), .plain_bytes = MOST * sizeof(particle)};
    if (self->who.yardstick) s.bytes = s.plain_bytes;
    jobs[self->id].run(&f); /* so that each job finds the cache as it leaves it */
    const double start = bench_now();
    for (; s.operations < work; s.operations += count) {
        jobs[self->id].run(&f);
        bench_use(&f);
    }
    s.seconds = bench_now() - start;
    if (!jobs[self->id].right(&f))
        snprintf(s.error, sizeof s.error, "its output does not match its input");

    void *const memory[] = {f.items, f.packed, f.source, f.target, f.order};
    for (size_t i = 0; i < LENGTH(memory); i++) free(memory[i]);
    return s;
}

static void plan(const options *chosen) {
    static const uint64_t work_by_size[SIZES] = {100000, 10000000, 100000000};
    work = work_by_size[chosen->size];
    seed = chosen->seed;
    for (size_t id = 0; id < LENGTH(jobs); id++) {
        const bool yardstick = jobs[id].run == run_memcpy;
        const contender who = {jobs[id].name, yardstick ? "baseline" : "library", false, yardstick};
        for (size_t i = 0; i < LENGTH(jobs[id].counts) && jobs[id].counts[i]; i++)
            bench_add((bench_case){jobs[id].workload, (double)jobs[id].counts[i], who, NULL,
                                   "capacity 1000000, 20-byte items", measure, id});
    }
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
