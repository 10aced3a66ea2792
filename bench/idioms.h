/* The idioms of real particle code, one to a function, as typed kernels. The benchmark times them,
 * and the tests check their results and which of them vectorise. docs/kernels.md has the table. No
 * mote dies in its first hundred frames. */
#ifndef IDIOMS_H
#define IDIOMS_H

#include "sparsearray.h"

#include <math.h>

/* X(function, item) */
#define UPDATES(X)             \
    X(early_return, mote)      \
    X(either_death, mote)      \
    X(both_deaths, mote)       \
    X(under_if, mote)          \
    X(ternary, mote)           \
    X(guarded_division, mote)  \
    X(if_chain, mote)          \
    X(if_chain_on_byte, mote)  \
    X(long_if_chain, mote)     \
    X(selected_by_type, mote)  \
    X(loop_and_branch, streak) \
    X(fades_bytes, mote)       \
    X(copies_member, ball)     \
    X(table_by_pointer, mote)  \
    X(calls_helper, mote)      \
    X(calls_unknown, mote)     \
    X(escapes, mote)           \
    X(leaves_trail, mote)      \
    X(writes_bool, mote)       \
    X(writes_byte, mote)       \
    X(writes_short, mote)      \
    X(by_switch, mote)         \
    X(table_in_branch, mote)   \
    X(table_first, mote)       \
    X(wide_index, mote)        \
    X(landscape, mote)         \
    X(compares_ids, dart)      \
    X(in_doubles, star)        \
    X(pair_by_value, ball)     \
    X(pair_selected, ball)     \
    X(libm_root, mote)         \
    X(own_root, mote)          \
    X(libm_sine, mote)         \
    X(own_sine, mote)          \
    X(deep_helpers, mote)

/* X(function, element) */
#define OUTPUTS(X)         \
    X(byte_colours, dot)   \
    X(culled, dot)         \
    X(four_vertices, quad) \
    X(culled_quad, quad)

#define SPAWNS(X) X(scatter, mote)

typedef struct {
    float x, y, dx, dy, life, size;
    int32_t type;
    struct {
        uint8_t r, g, b, a;
    } colour;
    uint16_t frame;
    uint8_t layer;
    bool visible;
} mote;

typedef struct {
    double x, y, dx, dy;
} star;

SPARR_SWARM(bows, int32_t, SPARR_PACKED_ROWS);

typedef struct {
    bows_id owner;
    float x, y, dx, dy;
} dart;

typedef struct {
    float x, y;
} pair;

typedef struct {
    pair pos, vel;
    float life;
} ball;

typedef struct {
    float pos[3], vel[3], life;
} streak;

typedef struct {
    float x, y;
    uint8_t r, g, b, a;
} dot;

typedef struct {
    struct {
        float x, y, u, v;
        uint32_t colour;
    } corners[4];
} quad;

typedef struct {
    float dt, gravity, floor, far, sizes[8];
    uint32_t seed;
    const uint8_t *land;    /* 64 by 64 */
    const int32_t *heights; /* 64 */
    float *trails;          /* 64 by 64 */
    float (*drag)(float speed, float dt);
    bows_id broken;
} weather;

static inline bool early_return(mote *m, const weather *w) {
    if ((m->life -= w->dt) <= 0) return true;
    m->dy += w->gravity * w->dt;
    m->x += m->dx * w->dt;
    m->y += m->dy * w->dt;
    return false;
}

static inline bool either_death(mote *m, const weather *w) {
    m->x += m->dx * w->dt;
    m->life -= w->dt;
    return m->life <= 0 || m->x > w->far || m->x < -w->far;
}

static inline bool both_deaths(mote *m, const weather *w) {
    m->y += m->dy * w->dt;
    m->life -= w->dt;
    return m->life <= 0 && m->y * m->size < w->far;
}

static inline bool under_if(mote *m, const weather *w) {
    m->y += m->dy * w->dt;
    if (m->y < w->floor) {
        m->y = w->floor;
        m->dy *= -0.5F;
    } else {
        m->dy += w->gravity * w->dt;
    }
    return (m->life -= w->dt) <= 0;
}

static inline bool ternary(mote *m, const weather *w) {
    m->size = m->size > 4 ? 1 : m->size + m->size * w->dt;
    return (m->life -= w->dt) <= 0;
}

static inline bool guarded_division(mote *m, const weather *w) {
    const float squared = m->x * m->x + m->y * m->y;
    if (squared > 0) m->dx -= m->x / squared * w->dt;
    return (m->life -= w->dt) <= 0;
}

static inline bool if_chain(mote *m, const weather *w) {
    if (m->type == 0)
        m->dy += w->gravity * w->dt;
    else if (m->type == 1)
        m->dy -= w->gravity * w->dt;
    else if (m->type == 2)
        m->dx -= m->dx * w->dt;
    m->y += m->dy * w->dt;
    return (m->life -= w->dt) <= 0;
}

static inline bool if_chain_on_byte(mote *m, const weather *w) {
    if (m->layer == 0)
        m->dy += w->gravity * w->dt;
    else if (m->layer == 1)
        m->dy -= w->gravity * w->dt;
    else if (m->layer == 2)
        m->dx -= m->dx * w->dt;
    m->y += m->dy * w->dt;
    return (m->life -= w->dt) <= 0;
}

static inline bool long_if_chain(mote *m, const weather *w) {
    if (m->type == 0)
        m->dy += w->gravity * w->dt;
    else if (m->type == 1)
        m->dy -= w->gravity * w->dt;
    else if (m->type == 2)
        m->dx -= m->dx * w->dt;
    else if (m->type == 3)
        m->size += w->dt;
    m->y += m->dy * w->dt;
    return (m->life -= w->dt) <= 0;
}

/* The cure for the one above, and for a switch. */
static inline bool selected_by_type(mote *m, const weather *w) {
    m->dy += sparr_select(m->type == 0, w->gravity * w->dt, 0);
    m->dy -= sparr_select(m->type == 1, w->gravity * w->dt, 0);
    m->dx -= sparr_select(m->type == 2, m->dx * w->dt, 0);
    m->size += sparr_select(m->type == 3, w->dt, 0);
    m->y += m->dy * w->dt;
    return (m->life -= w->dt) <= 0;
}

static inline bool loop_and_branch(streak *s, const weather *w) {
    if ((s->life -= w->dt) <= 0) return true;
    for (int axis = 0; axis < 3; axis++) {
        s->vel[axis] -= s->vel[axis] * w->dt;
        s->pos[axis] += s->vel[axis] * w->dt;
    }
    return false;
}

static inline bool fades_bytes(mote *m, const weather *w) {
    m->y += m->dy * w->dt;
    if (m->y < w->floor) m->colour.r = 255, m->colour.g = 128, m->colour.b = (uint8_t)m->life;
    if (m->colour.a > 0) m->colour.a--;
    return (m->life -= w->dt) <= 0;
}

static __attribute__((noinline)) float dragged(float speed, float dt) { return speed - speed * dt; }

static inline bool calls_helper(mote *m, const weather *w) {
    m->dy = dragged(m->dy, w->dt);
    m->y += m->dy * w->dt;
    return (m->life -= w->dt) <= 0;
}

/* The compiler knows as little of this call as of one into another file. */
static inline bool calls_unknown(mote *m, const weather *w) {
    m->dy = w->drag(m->dy, w->dt);
    m->y += m->dy * w->dt;
    return (m->life -= w->dt) <= 0;
}

static __attribute__((noinline)) void push(mote *m, float dt) { m->y += m->dy * dt; }

static inline bool escapes(mote *m, const weather *w) {
    push(m, w->dt);
    return (m->life -= w->dt) <= 0;
}

static inline bool leaves_trail(mote *m, const weather *w) {
    m->x += m->dx * w->dt;
    m->y += m->dy * w->dt;
    w->trails[((int32_t)m->y & 63) * 64 + ((int32_t)m->x & 63)] += m->size;
    return (m->life -= w->dt) <= 0;
}

static inline bool writes_bool(mote *m, const weather *w) {
    m->y += m->dy * w->dt;
    m->visible = m->y > w->floor;
    return (m->life -= w->dt) <= 0;
}

static inline bool writes_byte(mote *m, const weather *w) {
    m->y += m->dy * w->dt;
    m->colour.a = (uint8_t)(m->life * 12);
    return (m->life -= w->dt) <= 0;
}

static inline bool writes_short(mote *m, const weather *w) {
    m->y += m->dy * w->dt;
    m->frame++;
    return (m->life -= w->dt) <= 0;
}

static inline bool by_switch(mote *m, const weather *w) {
    switch (m->type) {
    case 0:
        m->dy += w->gravity * w->dt;
        break;
    case 1:
        m->dy -= w->gravity * w->dt;
        break;
    case 2:
        m->dx -= m->dx * w->dt;
        break;
    case 3:
        m->size += w->dt;
        break;
    default:
        break;
    }
    m->y += m->dy * w->dt;
    return (m->life -= w->dt) <= 0;
}

static inline bool table_in_branch(mote *m, const weather *w) {
    if (m->life < 8) m->size = w->sizes[(int32_t)m->life];
    m->y += m->dy * w->dt;
    return (m->life -= w->dt) <= 0;
}

/* The cure for the one above. */
static inline bool table_first(mote *m, const weather *w) {
    m->size = sparr_select(m->life < 8, w->sizes[(int32_t)m->life & 7], m->size);
    m->y += m->dy * w->dt;
    return (m->life -= w->dt) <= 0;
}

static inline bool wide_index(mote *m, const weather *w) {
    m->size = w->sizes[(size_t)(m->life * 0.25F)];
    return (m->life -= w->dt) <= 0;
}

static inline bool landscape(mote *m, const weather *w) {
    m->x += m->dx * w->dt;
    m->y += m->dy * w->dt;
    m->life -= w->dt;
    return (w->land[((int32_t)m->y & 63) * 64 + ((int32_t)m->x & 63)] != 0) | (m->life <= 0);
}

static inline bool compares_ids(dart *d, const weather *w) {
    if (d->owner.bits == w->broken.bits) d->dy += w->gravity * w->dt;
    d->x += d->dx * w->dt;
    d->y += d->dy * w->dt;
    return d->y < -w->far;
}

static inline bool in_doubles(star *s, const weather *w) {
    s->dy += w->gravity * w->dt;
    s->x += s->dx * w->dt;
    s->y += s->dy * w->dt;
    return s->y < -w->far;
}

static inline pair pair_moved(pair from, pair speed, float dt) {
    const pair to = {from.x + speed.x * dt, from.y + speed.y * dt};
    return to;
}

static inline bool pair_by_value(ball *b, const weather *w) {
    b->pos = pair_moved(b->pos, b->vel, w->dt);
    if (b->pos.y < w->floor) b->vel.y *= -0.5F;
    return (b->life -= w->dt) <= 0;
}

/* The cure for the one above. */
static inline bool pair_selected(ball *b, const weather *w) {
    b->pos = pair_moved(b->pos, b->vel, w->dt);
    b->vel.y *= sparr_select(b->pos.y < w->floor, -0.5F, 1);
    return (b->life -= w->dt) <= 0;
}

static inline bool copies_member(ball *b, const weather *w) {
    b->vel = b->pos;
    b->pos.y *= 1 - w->dt;
    return (b->life -= w->dt) <= 0;
}

static inline bool table_by_pointer(mote *m, const weather *w) {
    m->x += m->dx * w->dt;
    m->type = w->heights[(int32_t)m->x & 63];
    return (m->life -= w->dt) <= 0;
}

static inline bool libm_root(mote *m, const weather *w) {
    m->dx -= m->dx * sqrtf(m->dx * m->dx + m->dy * m->dy) * w->dt / 16;
    return (m->life -= w->dt) <= 0;
}

static inline bool own_root(mote *m, const weather *w) {
    m->dx -= m->dx * sparr_sqrt(m->dx * m->dx + m->dy * m->dy) * w->dt / 16;
    return (m->life -= w->dt) <= 0;
}

static inline bool libm_sine(mote *m, const weather *w) {
    m->x += sinf(m->life) * w->dt;
    return (m->life -= w->dt) <= 0;
}

static inline bool own_sine(mote *m, const weather *w) {
    m->x += sparr_sin(m->life) * w->dt;
    return (m->life -= w->dt) <= 0;
}

/* Three levels of helpers, each of which is called more than once. */
static inline float ripple(float x) {
    return ((((x * 0.1F + 0.2F) * x - 0.3F) * x + 0.1F) * x - 0.2F) * x * 0.01F;
}
static inline float wave(float x, float y) {
    return ripple(x) * ripple(y) + ripple(x - y) - ripple(x + y) * ripple(x * y);
}
static inline float swell(float x, float y) {
    return wave(x, y) + wave(y, x * 0.5F) * wave(x * 0.25F, -y);
}

static inline bool deep_helpers(mote *m, const weather *w) {
    m->x += swell(m->dx / 8, m->life / 20) * w->dt;
    m->y += swell(m->dy / 8, m->life / 20) * w->dt;
    return (m->life -= w->dt) <= 0;
}

static inline bool byte_colours(dot *out, const mote *m, const weather *w) {
    out->x = m->x * m->size, out->y = m->y * m->size - w->floor;
    out->r = (uint8_t)(m->life * 12), out->g = (uint8_t)(m->life * 8);
    out->b = (uint8_t)(m->life * 4), out->a = m->colour.a;
    return true;
}

static inline bool culled(dot *out, const mote *m, const weather *w) {
    if (m->y < w->floor || m->x > w->far) return false;
    return byte_colours(out, m, w);
}

static inline bool four_vertices(quad *out, const mote *m, const weather *w) {
    for (int i = 0; i < 4; i++) {
        out->corners[i].u = (float)(i % 2), out->corners[i].v = (float)(i > 1);
        out->corners[i].x = m->x + (out->corners[i].u - 0.5F) * m->size;
        out->corners[i].y = m->y + (out->corners[i].v - 0.5F) * m->size - w->floor;
        out->corners[i].colour = (uint32_t)(int32_t)(m->life * 12) << 24 | 0xffffff;
    }
    return true;
}

static inline bool culled_quad(quad *out, const mote *m, const weather *w) {
    return m->y >= w->floor && four_vertices(out, m, w);
}

/* A number from -8 to 8. */
static inline float any_offset(uint32_t *seed) { return sparr_random(seed) * 16 - 8; }

static inline void scatter(mote *m, uint32_t i, const weather *w) {
    uint32_t seed = w->seed + i;
    m->x = any_offset(&seed), m->y = any_offset(&seed);
    m->dx = any_offset(&seed), m->dy = any_offset(&seed);
    m->life = 11 + any_offset(&seed);
    m->size = m->dx > 0 ? 1 + w->dt : 2;
    m->type = (int32_t)(sparr_random(&seed) * 5);
    m->layer = (uint8_t)m->type, m->colour.a = 255, m->visible = true;
}

/* Each makes an item of its type from a mote. */
static inline mote as_mote(mote m) { return m; }
static inline star as_star(mote m) {
    const star s = {m.x, m.y, m.dx, m.dy};
    return s;
}
static inline dart as_dart(mote m) {
    const dart d = {{(uint64_t)m.layer << 32 * (m.x > 0)}, m.x, m.y, m.dx, m.dy};
    return d;
}
static inline streak as_streak(mote m) {
    const streak s = {{m.x, m.y, 0}, {m.dx, m.dy, 1}, m.life};
    return s;
}
static inline ball as_ball(mote m) {
    const ball b = {{m.x, m.y}, {m.dx, m.dy}, m.life};
    return b;
}

static const uint8_t open_land[64 * 64] = {0};
static float trodden[64 * 64];
static const int32_t hills[64] = {1, 2, 3, 2, 1};
static const weather fair_weather = {1.0F / 60, -9.81F,    -4,    1000,    {8, 7, 6, 5, 4, 3, 2, 1},
                                     2024,      open_land, hills, trodden, dragged,
                                     {3}};

#endif
