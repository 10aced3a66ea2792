/* Each kernel of bench/game_kernels.h, for the test of tools/check-simd. */
#include "../../../bench/game_kernels.h"
#include "sparsearray.h"

#define KERNEL(item)                                    \
    SPARR_TILES(item##_pool, item, 4096);               \
    SPARR_UPDATE(item##_all, item##_pool, world, item##_step); \
    size_t run_##item(item##_pool *a, const world *w) { return item##_all(a, w); }

KERNELS(KERNEL)
