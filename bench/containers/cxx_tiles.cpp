#define NESTED
#define SPARR_CXX
#include "particle.h"
#include "sparsearray.h"

using pool = sparr::tiles<particle, CAPACITY>;

static inline bool pool_add(pool *particles, particle p) { return particles->add(p) != SPARR_NONE; }

static inline void pool_update(pool *particles) {
    particles->update([](particle &p) { return particle_step(&p); });
}

static inline size_t pool_draw(const pool *particles, vertex *out) {
    return particles->output(out, CAPACITY, [](vertex &v, const particle &p) {
        v = particle_draw(&p);
        return true;
    });
}

static bool pool_get(const pool *particles, size_t slot, particle *out) {
    if (!particles->live(slot)) return false;
    *out = particles->get(slot);
    return true;
}

#define NAME "sparr::tiles"
#include "cxx_template.h"
