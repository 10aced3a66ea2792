/* BitmapSA, marked by THREADS threads and then swept by one. */
#define GENERATOR SPARR_BITMAP
#define UPDATE update_by_marks
#include "variant.h"
#include "workers.h"

static uint64_t marks[SPARR_MARK_WORDS(CAPACITY)];

static void mark(void *particles, size_t begin, size_t end) {
    pool_mark_if(particles, begin, end, dies, NULL, marks);
}

static inline void update_by_marks(pool *particles) {
    workers_share(THREADS, CAPACITY, mark, particles);
    pool_delete_marked(particles, marks);
}
