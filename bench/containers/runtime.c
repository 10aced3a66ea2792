#include "particle.h"
#include "sparsearray.h"

SPARR_RUNTIME(pool, particle);

static pool *pool_open(void) {
    static const volatile size_t capacity = CAPACITY; /* not a constant to the compiler */
    const size_t size = pool_bytes_for(capacity);
    return pool_init(bench_alloc(size), size, capacity);
}

static void pool_close(pool *particles) { free(particles); }

#define NAME "RuntimeSA"
#include "variant.h"
