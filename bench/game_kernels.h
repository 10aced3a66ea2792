/* Kernels as games write them. Each has an item type NAME, a NAME_spawn that makes one from a
 * random number, and the kernel NAME_step. The benchmark times them, and the tests check their
 * results and which of them vectorise. No item dies in its first hundred frames or so. */
#ifndef GAME_KERNELS_H
#define GAME_KERNELS_H

#include "simulation/particles/vec3.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define KERNELS(X)   \
    X(vectors)       \
    X(arrays)        \
    X(bounce)        \
    X(bounce_sign)   \
    X(types)         \
    X(types_as_data) \
    X(ramp)          \
    X(alpha_byte)    \
    X(alpha_shift)   \
    X(root)          \
    X(fixed_point)   \
    X(doubles)       \
    X(cold)          \
    X(seeded)        \
    X(sine)

/* Every kernel's context. */
typedef struct {
    vec3 gravity;
    float dt, floor, drag;
} world;

static const world the_world = {{0, -9.81F, 0}, 1.0F / 60, -4, 0.99F};

/* A number from -8 to 8, which differs with `which`, from 0 to 7. */
static inline float spread(uint64_t random, int which) {
    return (float)(random >> 8 * which & 255) / 16 - 8;
}
static inline vec3 vec3_spread(uint64_t random, int which) {
    return (vec3){spread(random, which), spread(random, which + 1), spread(random, which + 2)};
}
static inline float lifetime(uint64_t random) { return 11 + spread(random, 7); }

/* Nested vectors, passed by value. */
typedef struct {
    vec3 pos, vel;
    float life;
    uint32_t colour;
} vectors;

static inline vectors vectors_spawn(uint64_t random) {
    return (vectors){vec3_spread(random, 1), vec3_spread(random, 4), lifetime(random),
                     (uint32_t)random};
}

static inline bool vectors_step(vectors *s, const world *w) {
    s->vel = vec3_add(s->vel, vec3_scale(w->gravity, w->dt));
    s->pos = vec3_add(s->pos, vec3_scale(s->vel, w->dt));
    return (s->life -= w->dt) <= 0;
}

/* float[3], with a loop. */
typedef struct {
    float pos[3], vel[3], life;
} arrays;

static inline arrays arrays_spawn(uint64_t random) {
    return (arrays){
        {0, 0, 0}, {spread(random, 4), spread(random, 5), spread(random, 6)}, lifetime(random)};
}

static inline bool arrays_step(arrays *s, const world *w) {
    for (int j = 0; j < 3; j++) {
        s->vel[j] *= w->drag;
        s->pos[j] += s->vel[j] * w->dt;
    }
    return (s->life -= w->dt) <= 0;
}

/* A bounce off the floor. */
typedef vectors bounce;
#define bounce_spawn vectors_spawn

static inline bool bounce_step(bounce *s, const world *w) {
    const bool dead = vectors_step(s, w);
    if (s->pos.y < w->floor) {
        s->pos.y = w->floor;
        s->vel.y *= -0.5F;
    }
    return dead;
}

/* The same bounce, rewritten without a branch. */
typedef vectors bounce_sign;
#define bounce_sign_spawn vectors_spawn

static inline bool bounce_sign_step(bounce_sign *s, const world *w) {
    const bool dead = vectors_step(s, w);
    const float height = s->pos.y - w->floor;
    s->pos.y = w->floor + (height + fabsf(height)) / 2; /* never below the floor */
    s->vel.y *= 0.25F + copysignf(0.75F, height);       /* 1 above it, and -0.5 below */
    return dead;
}

/* A switch on a type. */
enum { SMOKE_PUFF, FLAME, DEBRIS, BUBBLE };
typedef struct {
    float y, dy, life;
    int32_t type;
} types;

static inline types types_spawn(uint64_t random) {
    return (types){0, spread(random, 5), lifetime(random), (int32_t)(random >> 33 & 3)};
}

static inline bool types_step(types *s, const world *w) {
    switch (s->type) {
    case SMOKE_PUFF:
        s->dy *= 0.99F;
        break;
    case FLAME:
        s->dy += 2 * w->dt;
        break;
    case DEBRIS:
        s->dy -= 9 * w->dt;
        break;
    default:
        break;
    }
    s->y += s->dy * w->dt;
    return (s->life -= w->dt) <= 0;
}

/* The same switch, rewritten so that each item carries the constants of its type. */
typedef struct {
    float y, dy, life;
    float drag, lift;
} types_as_data;

static inline types_as_data types_as_data_spawn(uint64_t random) {
    static const float drag[] = {0.99F, 1, 1, 1}, lift[] = {0, 2, -9, 0};
    const types s = types_spawn(random);
    return (types_as_data){s.y, s.dy, s.life, drag[s.type], lift[s.type]};
}

static inline bool types_as_data_step(types_as_data *s, const world *w) {
    s->dy = s->dy * s->drag + s->lift * w->dt;
    s->y += s->dy * w->dt;
    return (s->life -= w->dt) <= 0;
}

/* A colour ramp from a table. */
typedef vectors ramp;
#define ramp_spawn vectors_spawn

static inline bool ramp_step(ramp *s, const world *w) {
    static const uint32_t colours[8] = {0x200000, 0x600000, 0xa01000, 0xe04000,
                                        0xff8000, 0xffc020, 0xffff60, 0xffffff};
    s->colour = colours[(int32_t)s->life & 7];
    return vectors_step(s, w);
}

/* An alpha byte in a packed colour. */
typedef struct {
    float y, dy, life;
    struct {
        uint8_t r, g, b, a;
    } colour;
} alpha_byte;

static inline alpha_byte alpha_byte_spawn(uint64_t random) {
    return (alpha_byte){
        0, spread(random, 5), lifetime(random), {(uint8_t)(random >> 32), 128, 0, 255}};
}

static inline bool alpha_byte_step(alpha_byte *s, const world *w) {
    s->y += s->dy * w->dt;
    s->colour.a = (uint8_t)(int32_t)(s->life * 12);
    return (s->life -= w->dt) <= 0;
}

/* The same fade, rewritten to change the colour as one number. */
typedef struct {
    float y, dy, life;
    uint32_t colour;
} alpha_shift;

static inline alpha_shift alpha_shift_spawn(uint64_t random) {
    return (alpha_shift){0, spread(random, 5), lifetime(random), (uint32_t)(random >> 32)};
}

static inline bool alpha_shift_step(alpha_shift *s, const world *w) {
    s->y += s->dy * w->dt;
    s->colour = (s->colour & 0xffffff) | (uint32_t)(int32_t)(s->life * 12) << 24;
    return (s->life -= w->dt) <= 0;
}

/* Air resistance that grows with the speed, which takes a sqrtf. */
typedef vectors root;
#define root_spawn vectors_spawn

static inline bool root_step(root *s, const world *w) {
    const float speed = sqrtf(s->vel.x * s->vel.x + s->vel.y * s->vel.y + s->vel.z * s->vel.z);
    s->vel = vec3_scale(s->vel, 1 - speed * w->dt / 16);
    return vectors_step(s, w);
}

/* Fixed-point numbers, with 16 bits after the point. */
typedef struct {
    int32_t x, y, dx, dy, frames;
} fixed_point;

static inline int32_t fixed_times(int32_t a, int32_t b) { return (int32_t)((int64_t)a * b >> 16); }

static inline fixed_point fixed_point_spawn(uint64_t random) {
    return (fixed_point){0, 0, (int32_t)(spread(random, 4) * 65536),
                         (int32_t)(spread(random, 5) * 65536), (int32_t)(lifetime(random) * 60)};
}

static inline bool fixed_point_step(fixed_point *s, const world *w) {
    s->dx = fixed_times(s->dx, 64880);
    s->dy = fixed_times(s->dy, 64880) - 10715;
    s->x += s->dx;
    s->y += s->dy;
    return (void)w, --s->frames <= 0;
}

/* Doubles. */
typedef struct {
    double x, y, dx, dy;
    float life;
} doubles;

static inline doubles doubles_spawn(uint64_t random) {
    return (doubles){0, 0, spread(random, 4), spread(random, 5), lifetime(random)};
}

static inline bool doubles_step(doubles *s, const world *w) {
    s->dy += w->gravity.y * w->dt;
    s->x += s->dx * w->dt;
    s->y += s->dy * w->dt;
    return (s->life -= w->dt) <= 0;
}

/* A pointer and a name that the kernel never touches. */
typedef struct {
    const char *texture;
    vectors body;
    char name[21];
} cold;

static inline cold cold_spawn(uint64_t random) {
    return (cold){"spark.png", vectors_spawn(random), "a spark with a name"};
}
static inline bool cold_step(cold *s, const world *w) { return vectors_step(&s->body, w); }

/* A random number from a seed in each item. */
typedef struct {
    float x, life;
    uint32_t seed;
} seeded;

static inline seeded seeded_spawn(uint64_t random) {
    return (seeded){0, lifetime(random), (uint32_t)(random >> 32) | 1};
}

static inline bool seeded_step(seeded *s, const world *w) {
    s->seed ^= s->seed << 13; /* xorshift32 */
    s->seed ^= s->seed >> 17;
    s->seed ^= s->seed << 5;
    s->x += ((float)(int32_t)(s->seed >> 8) / 16777216 - 0.5F) * w->dt;
    return (s->life -= w->dt) <= 0;
}

/* A call into libm. */
typedef vectors sine;
#define sine_spawn vectors_spawn

static inline bool sine_step(sine *s, const world *w) {
    s->vel.x = sinf(s->life);
    return vectors_step(s, w);
}

#endif
