/* Reductions, and kernels on items with members of 64 bits, for tools/check-simd. All must
 * vectorise. */
#include "sparsearray.h"

SPARR_SWARM(ships, int32_t, SPARR_PACKED_ROWS);

typedef struct {
    float x, y;
} pair;
typedef struct {
    float dt;
    ships_id sunk;
} world;

/* Its size is that of a vector, and its bytes keep GCC from copying it member by member. */
typedef struct {
    ships_id target;
    pair pos, old;
    uint8_t colour[4];
    float speed;
} missile;
SPARR_SWARM(missiles, missile, SPARR_PACKED_TILES);

#define UPDATE(f)                               \
    SPARR_UPDATE(f, missiles, world, f##_step); \
    size_t run_##f(missiles *a, const world *w) { return f(a, w); }
#define OUTPUT(f, V)                               \
    SPARR_OUTPUT(f, missiles, V, world, f##_step); \
    size_t run_##f(missiles *a, V *out, size_t max, const world *w) { return f(a, out, max, w); }
#define REDUCE(f, R)                                          \
    SPARR_REDUCE(f, missiles, R, world, f##_step, f##_merge); \
    size_t run_##f(missiles *a, R *total, const world *w) { return f(a, total, w); }

static inline bool forgets_step(missile *m, const world *w) {
    if (m->target.bits == w->sunk.bits) m->target.bits = 0;
    m->colour[3]--;
    return (m->pos.x += m->speed * w->dt) > 9;
}
UPDATE(forgets)

static inline bool copies_a_pair_step(missile *m, const world *w) {
    m->old = m->pos;
    m->pos.x += m->speed * w->dt, m->pos.y -= w->dt;
    return m->pos.x > 9;
}
UPDATE(copies_a_pair)

static inline bool lists_ids_step(ships_id *out, const missile *m, const world *w) {
    *out = m->target;
    return m->speed * w->dt > 9;
}
OUTPUT(lists_ids, ships_id)

static inline bool hides_step(float *out, const missile *m, const world *w) {
    *out = m->speed * w->dt;
    return m->target.bits != w->sunk.bits;
}
OUTPUT(hides, float)

static inline bool sums_step(float *out, const missile *m, const world *w) {
    return *out = m->speed * w->dt, true;
}
static inline void sums_merge(float *sum, const float *value) { *sum += *value; }
REDUCE(sums, float)

static inline bool bounds_step(pair *out, const missile *m, const world *w) {
    out->x = out->y = m->pos.x;
    return m->speed > w->dt;
}
static inline void bounds_merge(pair *ends, const pair *value) {
    if (value->x < ends->x) ends->x = value->x;
    ends->y = sparr_max(ends->y, value->y);
}
REDUCE(bounds, pair)
