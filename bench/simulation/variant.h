/* Any variant of the library as a container. The including file defines NAME and GENERATOR, or
 * generates `pool` itself with its own pool_open and pool_close. */
#include "particle.h"
#include "sparsearray.h"

#define KIND "library"
#ifndef ORDERED
#define ORDERED 1
#endif

#ifdef GENERATOR
GENERATOR(pool, particle, CAPACITY);

static pool *pool_open(void) { return bench_alloc(sizeof(pool)); }

static void pool_close(pool *particles) {
    pool_clear(particles);
    free(particles);
}
#endif

static inline bool dies(particle *p, void *unused) {
    (void)unused;
    return particle_step(p);
}

/* A file may name another way to run a frame as UPDATE. */
static inline void update_by_loop(pool *particles) {
    SPARR_FOREACH(pool, particles, p)
        if (particle_step(p)) pool_delete(particles, p);
}

#ifndef UPDATE
#define UPDATE update_by_loop
#endif

static inline void UPDATE(pool *particles);
static inline void pool_update(pool *particles) { UPDATE(particles); }

static inline size_t pool_draw(const pool *particles, vertex *out) {
    vertex *next = out;
    SPARR_FOREACH_CONST(pool, particles, p) *next++ = particle_draw(p);
    return (size_t)(next - out);
}

static inline bool pool_get(const pool *particles, size_t slot, particle *out) {
    const particle *const p = pool_at_const(particles, slot);
    if (p) *out = *p;
    return p != NULL;
}

#include "simulation.h"
