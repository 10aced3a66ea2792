/* TileSA for a game that needs no stable slots: it compacts once the pool has thinned out. */
#define NESTED
#include "particle.h"
#include "sparsearray.h"

SPARR_TILES(items, particle, CAPACITY);
SPARR_ORDERING(items);

/* That is when a quarter of the slots up to the last item are holes, and a tile would be saved. */
static inline void compact_if_thin(items *particles) {
    const size_t used = items_prev(particles, SPARR_NONE) + 1;
    const size_t holes = used - items_count(particles);
    if (holes >= 64 && holes >= used / 4) items_compact(particles, NULL, NULL);
}

#define NAME "TileSA compacting"
#define AFTER_STEP compact_if_thin
#include "kernel_pool.h"

static pool *pool_open(void) { return bench_alloc(sizeof(pool)); }
