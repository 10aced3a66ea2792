/* What the two programs that suites/compile.c times have in common. They are never run. */
#ifndef EFFECTS_H
#define EFFECTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BATCH = 50 };

typedef struct {
    float x, y, z;
    uint32_t colour;
} vertex;

typedef struct {
    float dt, gravity, drag;
    uint32_t seed;
} world;

/* An effect's number is in its names and in each of its functions, so no compiler merges two. */
#define DEFINE_EFFECT(n)                                                              \
    typedef struct {                                                                  \
        float x, y, z, dx, dy, dz, life;                                              \
        uint32_t colour;                                                              \
    } particle_##n;                                                                   \
    static inline void spawn_##n(particle_##n *p, uint32_t i, const world *w) {       \
        p->dx = (float)(int32_t)(i ^ w->seed);                                        \
        p->dy = n;                                                                    \
        p->life = 3;                                                                  \
        p->colour = i;                                                                \
    }                                                                                 \
    static inline bool step_##n(particle_##n *p, const world *w) {                    \
        p->dx *= w->drag;                                                             \
        p->dy -= w->gravity * w->dt * n;                                              \
        p->dz *= w->drag;                                                             \
        p->x += p->dx * w->dt;                                                        \
        p->y += p->dy * w->dt;                                                        \
        p->z += p->dz * w->dt;                                                        \
        p->life -= w->dt;                                                             \
        return p->life <= 0;                                                          \
    }                                                                                 \
    static inline bool draw_##n(vertex *out, const particle_##n *p, const world *w) { \
        (void)w;                                                                      \
        *out = (vertex){p->x * n, p->y, p->z, p->colour};                             \
        return true;                                                                  \
    }

/* Applies X to the number of each effect. There are two, unless EFFECTS is 20. */
#if !defined(EFFECTS) || EFFECTS == 2
#define EACH_EFFECT(X) \
    X(11)              \
    X(12)
#elif EFFECTS == 20
#define FIVE_EFFECTS(X, tens) \
    X(tens##1)                \
    X(tens##2)                \
    X(tens##3)                \
    X(tens##4)                \
    X(tens##5)
#define EACH_EFFECT(X) FIVE_EFFECTS(X, 1) FIVE_EFFECTS(X, 2) FIVE_EFFECTS(X, 3) FIVE_EFFECTS(X, 4)
#else
#error "EFFECTS must be 2 or 20"
#endif

EACH_EFFECT(DEFINE_EFFECT)

#endif
