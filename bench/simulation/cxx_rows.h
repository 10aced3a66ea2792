/* sparr::pool as a container. The including file defines NAME, and then pool_update. */
#define SPARR_CXX
#include "particle.h"
#include "sparsearray.h"

using pool = sparr::pool<particle, CAPACITY>;

static inline void pool_update(pool *particles);
static inline bool pool_add(pool *particles, particle p) { return particles->emplace(p); }

static inline size_t pool_draw(const pool *particles, vertex *out) {
    vertex *next = out;
    for (const particle &p : *particles) *next++ = particle_draw(&p);
    return (size_t)(next - out);
}

static bool pool_get(const pool *particles, size_t slot, particle *out) {
    const particle *const p = particles->at(slot);
    if (p) *out = *p;
    return p != nullptr;
}

#include "cxx_template.h"
