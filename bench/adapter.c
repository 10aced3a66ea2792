/* A container to copy, and to time with `make charts EXTRA=copy.c`. See docs/benchmark.md.
 *
 * It must define NAME, the type `pool` and the seven functions below. It may also define:
 *
 *   MOVES true    Items change address, and the charts star it.
 *   ORDERED 1     Slots are checked too, through a function that is false for a hole:
 *                 bool pool_get(const pool *, size_t slot, particle *out).
 *   CLEAR(a)      Empties the pool and keeps its memory, which can then be paged in beforehand.
 *   NOT_RUN       A reason to skip this container, or NULL. It may use CAPACITY.
 *   MISSING       Says why the file has no functions.
 *   KIND          "peer" for another library, which is the default, "baseline" for hand-written
 *                 code, or "library".
 *   PEER_VERSION  A version for the captions. */
#include "particle.h"

#define NAME "my array"
#define MOVES true /* its items do not keep their addresses */

typedef struct {
    size_t count;
    particle items[CAPACITY];
} pool;

static pool *pool_open(void) { return bench_alloc(sizeof(pool)); } /* zeroed and paged in */
static void pool_close(pool *a) { free(a); }
static size_t pool_count(const pool *a) { return a->count; }
static size_t pool_bytes(const pool *a) { return sizeof *a; }

/* False when it already holds CAPACITY. */
static bool pool_add(pool *a, particle p) {
    if (a->count == CAPACITY) return false;
    a->items[a->count++] = p;
    return true;
}

/* Steps each particle once, and deletes those that die. */
static void pool_update(pool *a) {
    for (size_t i = a->count; i--;)
        if (particle_step(&a->items[i])) a->items[i] = a->items[--a->count];
}

/* Writes a vertex for each particle, in any order, and returns how many. */
static size_t pool_draw(const pool *a, vertex *out) {
    for (size_t i = 0; i < a->count; i++) out[i] = particle_draw(&a->items[i]);
    return a->count;
}

#include "simulation.h"
