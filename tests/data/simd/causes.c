/* Kernels that g++ leaves scalar, for a cause that is easy to mistake. Each whose name ends in
 * _cured follows the advice that tools/check-simd gives for its namesake, and must vectorise. */
#include "sparsearray.h"

#include <string.h>

typedef struct {
    float x, y, z;
} vec3;
typedef struct {
    vec3 pos, old;
    float life;
} mote;
typedef struct {
    double x, y, dx, dy;
} star;
typedef struct {
    float x;
    char marks[296];
} tome;
typedef struct {
    float dt;
    vec3 origin;
    double heights[8];
} world;

SPARR_SWARM(motes, mote, SPARR_PACKED_TILES);
SPARR_SWARM(stars, star, SPARR_PACKED_TILES);
SPARR_SWARM(tomes, tome, SPARR_PACKED_TILES);

#define UPDATE(f, name)                     \
    SPARR_UPDATE(f, name, world, f##_step); \
    size_t run_##f(name *a, const world *w) { return f(a, w); }
#define SPAWN(f, name)                     \
    SPARR_SPAWN(f, name, world, f##_step); \
    size_t run_##f(name *a, size_t n, const world *w) { return f(a, n, w); }
#define SUM(f, R)                                                   \
    static bool f##_step(R *out, const mote *m, const world *w) {   \
        return *out = m->life * w->dt, true;                        \
    }                                                               \
    static void f##_add(R *sum, const R *value) { *sum += *value; } \
    SPARR_REDUCE(f, motes, R, world, f##_step, f##_add);            \
    size_t run_##f(motes *a, R *sum, const world *w) { return f(a, sum, w); }

/* Its doubles are not at fault. */
static bool late_step(star *s, const world *w) {
    if ((s->x += s->dx * w->dt) >= 8) return true;
    s->y += w->heights[(int32_t)s->x];
    return false;
}
UPDATE(late, stars)

static void twice_step(mote *m, uint32_t i, const world *w) {
    m->old = m->pos = w->origin;
    m->life = (float)(int32_t)i;
}
SPAWN(twice, motes)

static void twice_cured_step(mote *m, uint32_t i, const world *w) {
    m->old.x = m->pos.x = w->origin.x;
    m->old.y = m->pos.y = w->origin.y;
    m->old.z = m->pos.z = w->origin.z;
    m->life = (float)(int32_t)i;
}
SPAWN(twice_cured, motes)

SUM(total, double)
SUM(total_cured, float)

/* GCC's reason is the same as for some members of 8 bits. */
static void born_step(star *s, uint32_t i, const world *w) { s->x = w->dt * (float)(int32_t)i; }
SPAWN(born, stars)

/* Its item is larger than an output's element may be, but it has no output. */
static bool roomy_step(tome *t, const world *w) { return t->marks[3]++, (t->x *= w->dt) > 1; }
UPDATE(roomy, tomes)

static bool clears_step(tome *t, const world *w) {
    memset(t->marks, 0, (size_t)t->x);
    return (t->x *= w->dt) > 1;
}
UPDATE(clears, tomes)
