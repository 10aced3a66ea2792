#define NESTED
#include "particle.h"
#include "sparsearray.h"

SPARR_RUNTIME_TILES(items, particle);

#define NAME "TileSA run-time"
#include "kernel_pool.h"

static pool *pool_open(void) {
    static const volatile size_t capacity = CAPACITY; /* not a constant to the compiler */
    const size_t size = items_bytes_for(capacity);
    return items_init(bench_alloc(size), size, capacity);
}
