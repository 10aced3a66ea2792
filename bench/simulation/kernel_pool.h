/* A frame and a draw pass through SPARR_UPDATE and SPARR_OUTPUT, for an array named `items`. A
 * file may name a function as AFTER_STEP, which ends each frame and may move items, or as UPDATE,
 * which runs the whole frame. */
static inline bool step(particle *p, const void *unused) {
    (void)unused;
    return particle_step(p);
}

static inline bool draw(vertex *out, const particle *p, const void *unused) {
    (void)unused;
    *out = particle_draw(p);
    return true;
}

SPARR_UPDATE(step_all, items, void, step);
SPARR_OUTPUT(draw_all, items, vertex, void, draw);

typedef items pool;

static pool *pool_open(void);
static void pool_close(pool *particles) { free(particles); }
static size_t pool_count(const pool *particles) { return items_count(particles); }
static size_t pool_bytes(const pool *particles) { return items_bytes(particles); }

static inline bool pool_add(pool *particles, particle p) {
    return items_add(particles, p) != SPARR_NONE;
}

#ifdef UPDATE
static inline void UPDATE(pool *particles);
static inline void pool_update(pool *particles) { UPDATE(particles); }
#else
static inline void pool_update(pool *particles) {
    step_all(particles, NULL);
#ifdef AFTER_STEP
    AFTER_STEP(particles);
#endif
}
#endif

static inline size_t pool_draw(const pool *particles, vertex *out) {
    return draw_all(particles, out, CAPACITY, NULL);
}

#ifdef AFTER_STEP
#define MOVES true
#else
#define ORDERED 1
static bool pool_get(const pool *particles, size_t slot, particle *out) {
    if (!items_live(particles, slot)) return false;
    *out = items_get(particles, slot);
    return true;
}
#endif

#define KIND "library"
#include "simulation.h"
