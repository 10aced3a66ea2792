#include "sparsearray.h"

#define DECLARE_PARTICLE                             \
    SPARR_COLUMNS(items, PARTICLE_FIELDS, CAPACITY); \
    typedef items_item particle
#include "particle.h"

#define NAME "ColumnSA SPARR_KERNEL"
#include "kernel_pool.h"

static pool *pool_open(void) { return bench_alloc(sizeof(pool)); }
