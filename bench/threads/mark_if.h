/* BitmapSA on THREADS threads. */
#include "openmp.h"

#define GENERATOR SPARR_BITMAP
#include "variant.h"

static void mark_range(pool *particles, size_t begin, size_t end, uint64_t *marks) {
    pool_mark_if(particles, begin, end, dies, NULL, marks);
}

#define delete_marked pool_delete_marked
#include "stripes.h"
