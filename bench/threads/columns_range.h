/* ColumnSA on THREADS threads. */
#include "openmp.h"

#include "column_pool.h"

static void mark_range(pool *particles, size_t begin, size_t end, uint64_t *marks) {
    step_all_range(particles, begin, end, NULL, marks);
}

#define delete_marked items_delete_marked
#include "stripes.h"
