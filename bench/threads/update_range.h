/* ColumnSA on THREADS threads. */
#include "openmp.h"

#include "column_pool.h"

static void mark_range(pool *particles, size_t begin, size_t end, uint64_t *marks) {
    columns_update_range(particles, begin, end, kernel, NULL, marks);
}

#define delete_marked columns_delete_marked
#include "stripes.h"
