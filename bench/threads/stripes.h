/* A frame on THREADS threads of OpenMP, which mark the particles that die, stripe by stripe. One
 * thread then deletes those. The including file defines `pool`, mark_range and delete_marked. */

/* Small enough to split the live items evenly, even when they all lie at the low end. */
enum { STRIPE = 4096 };

static inline void update_by_stripes(pool *particles) {
    static uint64_t marks[SPARR_MARK_WORDS(CAPACITY)];
    /* A thread gets the same stripes in each frame, which keeps their items in its cache. */
#ifdef _OPENMP
#pragma omp parallel for num_threads(THREADS) schedule(static, 1)
#endif
    for (size_t begin = 0; begin < CAPACITY; begin += STRIPE)
        mark_range(particles, begin, begin + STRIPE, marks);
    delete_marked(particles, marks);
}
