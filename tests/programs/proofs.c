/* What the compiler must prove of some kernels. A weaker proof gives the same results, several
 * times more slowly, in a loop that may still count as vectorised. */
#include "sparsearray.h"

#include <math.h>
#include <stdio.h>

#if SPARR_VECTOR_BYTES_
typedef struct {
    float place[3], speed[3], life;
} streak;
SPARR_SWARM(streaks, streak, SPARR_STABLE_TILES);

/* Defines fn##_is_below, which asks as the SIMD loop does. */
#define DEFINE_QUESTION(fn)                                                       \
    SPARR_UPDATE(fn##_all, streaks, void, fn);                                    \
    SPARR_SIMD_LOOP_ int fn##_is_below(sparr_proof_ wanted, const size_t *size) { \
        const sparr_proof_ proof = fn##_all_proof_(size);                         \
        if (proof < wanted) printf(#fn ": proof %d, not %d\n", proof, wanted);    \
        return proof < wanted;                                                    \
    }

static inline bool loops_after_a_branch(streak *s, const void *ctx) {
    if ((s->life -= 1) <= 0) return true;
    for (int axis = 0; axis < 3; axis++) s->place[axis] += s->speed[axis];
    return (void)ctx, false;
}
DEFINE_QUESTION(loops_after_a_branch)

static inline bool takes_a_root(streak *s, const void *ctx) {
    s->life -= sqrtf(s->speed[0] * s->speed[0] + s->speed[1] * s->speed[1]);
    return (void)ctx, false;
}
DEFINE_QUESTION(takes_a_root)

int main(void) {
    const size_t size = 0;
    if (!sparr_has_simd_()) return 0;
    return loops_after_a_branch_is_below(SPARR_PURE_, &size) |
           takes_a_root_is_below(SPARR_ISOLATED_, &size);
}
#else
int main(void) {
    puts("a build without SIMD proves nothing");
    return 1;
}
#endif
