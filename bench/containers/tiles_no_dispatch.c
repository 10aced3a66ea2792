#define SPARR_NO_DISPATCH
#define NESTED
#include "particle.h"
#include "sparsearray.h"

SPARR_TILES(items, particle, CAPACITY);

#define NAME "TileSA no dispatch"
#include "kernel_pool.h"

static pool *pool_open(void) { return bench_alloc(sizeof(pool)); }
