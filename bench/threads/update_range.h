/* ColumnSA, updated by THREADS threads and then swept by one. */
#define UPDATE update_by_ranges
#include "column_pool.h"
#include "workers.h"

static uint64_t marks[SPARR_MARK_WORDS(CAPACITY)];

static void mark(void *particles, size_t begin, size_t end) {
    columns_update_range(particles, begin, end, kernel, NULL, marks);
}

static inline void update_by_ranges(pool *particles) {
    workers_share(THREADS, CAPACITY, mark, particles);
    columns_delete_marked(particles, marks);
}
