/* A packed structure of arrays with a vectorised loop: what ColumnSA would be without stable slots.
 * It runs whole blocks, last first, so a delete moves in a particle that has had its step. The
 * spare slots of the last block run too, as zeros. */
#include "particle.h"
#include "sparsearray.h" /* for its dispatch, so that this runs in AVX2 whenever TileSA does */

/* An odd number of blocks, as in ColumnSA, keeps the columns out of each other's cache sets. */
enum { BLOCK = 64, PADDED = ((CAPACITY + BLOCK - 1) / BLOCK | 1) * BLOCK };

#define COLUMN(type, field) _Alignas(64) type field[PADDED];
#define LOAD(type, field) p.field = particles->field[slot];
#define LOAD_BYTES(type, field) memcpy(&p.field, &particles->field[slot], sizeof p.field);
#define STORE(type, field) particles->field[slot] = p.field;

typedef struct {
    size_t count;
    PARTICLE_FIELDS(COLUMN)
} pool;

static inline particle load(const pool *particles, size_t slot) {
    particle p;
    PARTICLE_FIELDS(LOAD)
    return p;
}

static inline void store(pool *particles, size_t slot, particle p) { PARTICLE_FIELDS(STORE) }

static inline bool pool_add(pool *particles, particle p) {
    if (particles->count == CAPACITY) return false;
    store(particles, particles->count++, p);
    return true;
}

static inline void remove_slot(pool *particles, size_t slot) {
    const size_t last = --particles->count;
    store(particles, slot, load(particles, last));
    store(particles, last, (particle){0});
}

SPARR_THUNK_ size_t step_all(pool *particles) {
    for (size_t block = (particles->count + BLOCK - 1) / BLOCK; block--;) {
        int32_t dies[BLOCK], deaths = 0;
        for (size_t lane = 0; lane < BLOCK; lane++) {
            const size_t slot = block * BLOCK + lane;
            particle p = load(particles, slot);
            deaths -= dies[lane] = -(int32_t)particle_step(&p);
            STEPPED_FIELDS(STORE)
        }
        for (size_t lane = BLOCK - 1; RARELY(deaths); lane--, deaths--) {
            while (!dies[lane]) lane--;
            if (block * BLOCK + lane < particles->count)
                remove_slot(particles, block * BLOCK + lane);
            else
                store(particles, block * BLOCK + lane, (particle){0});
        }
    }
    return 0;
}

/* Moving plain bytes, as SPARR_OUTPUT does, lets both compilers store whole vectors. */
SPARR_THUNK_ size_t draw_all(const pool *particles, vertex *out) {
    const size_t count = particles->count;
    for (size_t slot = 0; slot < count; slot++) {
        particle p;
        PARTICLE_FIELDS(LOAD_BYTES)
        const vertex v = particle_draw(&p);
        SPARR_32_CELLS_(sizeof v,
                        sparr_cell_set_(&out[slot], k_, sparr_cell_get_(&v, sizeof v, k_)))
    }
    return count;
}

/* Each loop is compiled as a kernel is: for AVX2, and for the build's own target. */
#define DISPATCHED(function, parameters, arguments, work)                                  \
    SPARR_PLAIN_LOOP_ size_t function##_plain parameters { return work; }                  \
    SPARR_PLAIN_LOOP_ SPARR_SIMD_TARGET_ size_t function##_simd parameters {               \
        const size_t result = work;                                                        \
        SPARR_LEAVE_SIMD_();                                                               \
        return result;                                                                     \
    }                                                                                      \
    static inline size_t function parameters {                                             \
        return sparr_has_simd_() ? function##_simd arguments : function##_plain arguments; \
    }
DISPATCHED(pool_update, (pool *restrict particles), (particles), step_all(particles))
DISPATCHED(pool_draw, (const pool *restrict particles, vertex *restrict out), (particles, out),
           draw_all(particles, out))

#define NAME "packed columns"
#define MOVES true
#include "by_hand.h"
