/* TileSA on THREADS threads. */
#include "openmp.h"

#include "particle.h"
#include "sparsearray.h"

SPARR_TILES(items, particle, CAPACITY);

#include "kernel_pool.h"

static pool *pool_open(void) { return bench_alloc(sizeof(pool)); }

static void mark_range(pool *particles, size_t begin, size_t end, uint64_t *marks) {
    step_all_range(particles, begin, end, NULL, marks);
}

#define delete_marked items_delete_marked
#include "stripes.h"
