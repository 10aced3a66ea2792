/* A kernel may pass a 32-byte vector by value to a function that is not inlined. Code for AVX2
 * would pass it in another way than that function expects. */
#include "elsewhere.h"
#include "plain_loop.h"

__attribute__((noinline)) static float sum_here(eight_floats v) {
    return v[0] + v[3] + v[4] + v[7];
}

__attribute__((noinline)) static eight_floats doubled(eight_floats v) { return v + v; }

#define SPREAD(m) ((eight_floats){(m)->x, 1, 2, (m)->mass, (m)->mass, 5, 6, 7})

static inline bool sums_here(mote *m, const void *ctx) {
    m->x = sum_here(doubled(SPREAD(m)));
    return (void)ctx, m->life < 2;
}
TRIALS(sums_here, void, SOME_ARRAYS);
static void a_vector_may_go_to_a_static_function(void) { try_sums_here(NULL); }

static inline bool sums_elsewhere(mote *m, const void *ctx) {
    m->x = sum_elsewhere(SPREAD(m));
    return (void)ctx, m->life < 2;
}
TRIALS(sums_elsewhere, void, SOME_ARRAYS);
static void a_vector_may_go_to_a_const_function_in_another_file(void) { try_sums_elsewhere(NULL); }

static inline bool sums_loudly(mote *m, const void *ctx) {
    m->x = sum_loudly(SPREAD(m));
    return (void)ctx, m->life < 2;
}
TRIALS(sums_loudly, void, SOME_TILES);
static void a_vector_may_go_to_a_function_with_side_effects(void) { try_sums_loudly(NULL); }

int main(void) {
    RUN_KEEPING_MEMORY(a_vector_may_go_to_a_static_function);
    RUN_KEEPING_MEMORY(a_vector_may_go_to_a_const_function_in_another_file);
    RUN_KEEPING_MEMORY(a_vector_may_go_to_a_function_with_side_effects);
    return 0;
}
