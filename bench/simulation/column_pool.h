/* ColumnSA as a container. The including file defines NAME, and UPDATE to run a frame. */
#include "sparsearray.h"

#define DECLARE_PARTICLE                               \
    SPARR_COLUMNS(columns, PARTICLE_FIELDS, CAPACITY); \
    typedef columns_item particle
#include "particle.h"

#define KIND "library"
#define ORDERED 1

typedef columns pool;

static inline bool kernel(particle *p, const void *unused) {
    (void)unused;
    return particle_step(p);
}

static pool *pool_open(void) { return bench_alloc(sizeof(pool)); }
static void pool_close(pool *particles) { free(particles); }
static size_t pool_count(const pool *particles) { return columns_count(particles); }
static size_t pool_bytes(const pool *particles) { return columns_bytes(particles); }

static inline bool pool_add(pool *particles, particle p) {
    return columns_add(particles, p) != SPARR_NONE;
}

static inline void UPDATE(pool *particles);
static inline void pool_update(pool *particles) { UPDATE(particles); }

static inline particle particle_at(const pool *particles, size_t slot) {
    particle p;
#define LOAD_FIELD(type, field) p.field = particles->col.field[slot];
    PARTICLE_FIELDS(LOAD_FIELD)
    return p;
}

static inline vertex vertex_at(const pool *particles, size_t slot) {
    const particle p = particle_at(particles, slot);
    return particle_draw(&p);
}

static inline size_t pool_draw(const pool *particles, vertex *restrict out) {
    vertex *next = out;
    SPARR_FOREACH_BLOCK(columns, particles, block) {
        if (block.live == UINT64_MAX) {
            for (size_t lane = 0; lane < 64; lane++)
                next[lane] = vertex_at(particles, block.first + lane);
            next += 64;
        } else {
            for (uint64_t live = block.live; live; live &= live - 1)
                *next++ = vertex_at(particles, block.first + SPARR_CTZ(live));
        }
    }
    return (size_t)(next - out);
}

static bool pool_get(const pool *particles, size_t slot, particle *out) {
    *out = particle_at(particles, slot);
    return columns_live(particles, slot);
}

#include "simulation.h"
