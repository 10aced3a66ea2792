/* Kernels for tools/check-simd. Each whose name ends in _cured follows the advice that is given for
 * its namesake, here or in bench/, and must vectorise. The others here must not. */
#include "../../../bench/idioms.h"

#include <stdlib.h>

typedef struct {
    float x, life;
    char name[1000];
} tome;
typedef struct {
    float x, y, dx, dy;
} comet;
typedef struct {
    float y, dy, life;
    int32_t layer, visible, alpha, frame;
    uint32_t seed;
} wide;

SPARR_SWARM(motes, mote, SPARR_PACKED_TILES);
SPARR_SWARM(balls, ball, SPARR_PACKED_TILES);
SPARR_SWARM(tomes, tome, SPARR_PACKED_TILES);
SPARR_SWARM(comets, comet, SPARR_PACKED_TILES);
SPARR_SWARM(wides, wide, SPARR_PACKED_TILES);

/* Makes the kernel f of the function f_step. */
#define WRAP(f, item)                            \
    SPARR_UPDATE(f, item##s, weather, f##_step); \
    size_t run_##f(item##s *a, const weather *w) { return f(a, w); }

static inline bool large_step(tome *m, const weather *w) { return (m->life -= w->dt) <= 0; }
WRAP(large, tome)

float elsewhere(float x);
static inline bool unseen_step(mote *m, const weather *w) { return elsewhere(m->x) > w->far; }
WRAP(unseen, mote)

static __attribute__((noinline)) float apart(float x) { return x * x; }
static inline bool helper_step(mote *m, const weather *w) { return apart(m->x) > w->far; }
WRAP(helper, mote)

static inline __attribute__((always_inline)) float within(float x) { return x * x; }
static inline bool helper_cured_step(mote *m, const weather *w) { return within(m->x) > w->far; }
WRAP(helper_cured, mote)

static inline bool sine_step(mote *m, const weather *w) {
    m->x += sinf(m->life) * w->dt;
    return early_return(m, w);
}
WRAP(sine, mote)

static inline bool dice_step(wide *m, const weather *w) { return (m->y += (float)rand()) > w->far; }
WRAP(dice, wide)

static inline bool dice_cured_step(wide *m, const weather *w) {
    return (m->y += sparr_random(&m->seed)) > w->far;
}
WRAP(dice_cured, wide)

int score;
static inline bool scores_step(wide *m, const weather *w) {
    if ((m->life -= w->dt) > 0) return false;
    score += 10;
    return true;
}
WRAP(scores, wide)

static inline bool scores_cured_step(wide *m, const weather *w) { return (m->life -= w->dt) <= 0; }
WRAP(scores_cured, wide)

static inline bool quotient_step(wide *m, const weather *w) {
    m->alpha /= m->frame;
    m->y += (m->dy += w->gravity * w->dt) * w->dt;
    return (m->life -= w->dt) <= 0;
}
WRAP(quotient, wide)

static inline bool quotient_cured_step(wide *m, const weather *w) {
    m->alpha = (int32_t)((float)m->alpha / (float)m->frame);
    return (m->life -= w->dt) <= 0;
}
WRAP(quotient_cured, wide)

/* The inner loop vectorises, and the loop over the items does not. */
static inline bool inner_step(wide *m, const weather *w) {
    for (int32_t i = 0; i < m->frame; i++) m->alpha += w->land[i] * m->layer;
    return (m->life -= w->dt) <= 0;
}
WRAP(inner, wide)

static inline bool inner_cured_step(wide *m, const weather *w) {
#pragma GCC unroll 16
    for (int32_t i = 0; i < 12; i++) m->alpha += w->land[i] * m->layer;
    return (m->life -= w->dt) <= 0;
}
WRAP(inner_cured, wide)

static inline bool by_switch_cured_step(mote *m, const weather *w) {
    m->dy += sparr_select(m->type == 0, w->gravity * w->dt, 0);
    m->dy -= sparr_select(m->type == 1, w->gravity * w->dt, 0);
    m->dx -= sparr_select(m->type == 2, m->dx * w->dt, 0);
    m->size += sparr_select(m->type == 3, w->dt, 0);
    m->y += m->dy * w->dt;
    return (m->life -= w->dt) <= 0;
}
WRAP(by_switch_cured, mote)

static inline bool under_if_cured_step(mote *m, const weather *w) {
    m->y += m->dy * w->dt;
    m->dy = sparr_select(m->y < w->floor, m->dy * -0.5F, m->dy + w->gravity * w->dt);
    m->y = sparr_select(m->y < w->floor, w->floor, m->y);
    return ((m->life -= w->dt) <= 0) | (m->x > w->far);
}
WRAP(under_if_cured, mote)

static inline bool wide_index_cured_step(mote *m, const weather *w) {
    m->size = w->sizes[(int32_t)(m->life * 0.25F)];
    return (m->life -= w->dt) <= 0;
}
WRAP(wide_index_cured, mote)

int32_t wide_land[64 * 64];
static inline bool landscape_cured_step(mote *m, const weather *w) {
    m->x += m->dx * w->dt;
    m->y += m->dy * w->dt;
    m->life -= w->dt;
    return (wide_land[((int32_t)m->y & 63) * 64 + ((int32_t)m->x & 63)] != 0) | (m->life <= 0);
}
WRAP(landscape_cured, mote)

static inline bool in_doubles_cured_step(comet *s, const weather *w) {
    s->dy += w->gravity * w->dt;
    s->x += s->dx * w->dt;
    s->y += s->dy * w->dt;
    return s->y < -w->far;
}
WRAP(in_doubles_cured, comet)

static inline bool narrow_members_cured_step(wide *m, const weather *w) {
    m->y += m->dy * w->dt;
    m->visible = m->y > w->floor, m->alpha = (int32_t)(m->life * 12), m->frame++;
    return (m->life -= w->dt) <= 0;
}
WRAP(narrow_members_cured, wide)

#define table_in_branch_cured_step table_first
#define pair_by_value_cured_step pair_selected
#define libm_root_cured_step own_root
#define sine_cured_step own_sine
WRAP(table_in_branch_cured, mote)
WRAP(pair_by_value_cured, ball)
WRAP(libm_root_cured, mote)
WRAP(sine_cured, mote)
