#define NESTED
#include "particle.h"
#include "sparsearray.h"

SPARR_TILES(items, particle, CAPACITY);

#define NAME "TileSA"
#include "kernel_pool.h"

static pool *pool_open(void) { return bench_alloc(sizeof(pool)); }
