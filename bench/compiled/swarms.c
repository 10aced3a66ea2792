/* Each effect on a swarm of packed tiles, with three kernels. */
#include "effects.h"
#include "sparsearray.h"

#define DEFINE_POOL(n)                                                       \
    SPARR_SWARM(pool_##n, particle_##n, SPARR_PACKED_TILES);                 \
    SPARR_SPAWN(spawn_all_##n, pool_##n, world, spawn_##n);                  \
    SPARR_UPDATE(step_all_##n, pool_##n, world, step_##n);                   \
    SPARR_OUTPUT(draw_all_##n, pool_##n, vertex, world, draw_##n);           \
    size_t frame_##n(pool_##n *a, vertex *out, size_t max, const world *w) { \
        spawn_all_##n(a, BATCH, w);                                          \
        step_all_##n(a, w);                                                  \
        return draw_all_##n(a, out, max, w);                                 \
    }

EACH_EFFECT(DEFINE_POOL)
