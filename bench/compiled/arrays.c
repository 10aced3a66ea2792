/* Each effect on a plain array that deletes by swap and pop, without the library. */
#include "effects.h"

enum { CAPACITY = 10000 };

#define DEFINE_POOL(n)                                                       \
    typedef struct {                                                         \
        size_t count;                                                        \
        particle_##n items[CAPACITY];                                        \
    } pool_##n;                                                              \
    size_t frame_##n(pool_##n *a, vertex *out, size_t max, const world *w) { \
        for (uint32_t i = 0; i < BATCH && a->count < CAPACITY; i++) {        \
            particle_##n p = {0};                                            \
            spawn_##n(&p, i, w);                                             \
            a->items[a->count++] = p;                                        \
        }                                                                    \
        for (size_t i = 0; i < a->count;) {                                  \
            if (step_##n(&a->items[i], w))                                   \
                a->items[i] = a->items[--a->count];                          \
            else                                                             \
                i++;                                                         \
        }                                                                    \
        size_t drawn = 0;                                                    \
        for (size_t i = 0; i < a->count && drawn < max; i++)                 \
            drawn += draw_##n(&out[drawn], &a->items[i], w);                 \
        return drawn;                                                        \
    }

EACH_EFFECT(DEFINE_POOL)
