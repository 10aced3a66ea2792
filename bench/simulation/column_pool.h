/* ColumnSA as a container. The including file defines NAME, and may define UPDATE. */
#include "sparsearray.h"

#define DECLARE_PARTICLE                             \
    SPARR_COLUMNS(items, PARTICLE_FIELDS, CAPACITY); \
    typedef items_item particle
#include "particle.h"

#include "kernel_pool.h"

static pool *pool_open(void) { return bench_alloc(sizeof(pool)); }
