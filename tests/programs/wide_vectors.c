/* A kernel may pass a wide vector by value to a function that is not inlined, or get one back. Code
 * for AVX2 would do so in another way than that function expects. */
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

static inline bool counts(mote *m, const void *ctx) {
    m->x = count_from(m->x)[6];
    return (void)ctx, m->life < 2;
}
TRIALS(counts, void, SOME_ARRAYS);
static void a_vector_may_come_from_a_function_that_takes_none(void) { try_counts(NULL); }

typedef double eight_doubles __attribute__((vector_size(64)));
__attribute__((noinline)) static eight_doubles multiples_of(double x) {
    return x * (eight_doubles){1, 2, 3, 4, 5, 6, 7, 8};
}
static inline float sum_of_multiples(float x) {
    const eight_doubles v = multiples_of(x);
    return (float)(v[2] + v[7]);
}

static inline bool multiplies(mote *m, const void *ctx) {
    if (m->life > 4) m->x = sum_of_multiples(m->x);
    return (void)ctx, m->life < 2;
}
TRIALS(multiplies, void, SOME_TILES);
static void a_wider_vector_may_come_to_a_helper_in_a_branch(void) { try_multiplies(NULL); }

int main(void) {
    RUN_KEEPING_MEMORY(a_vector_may_go_to_a_static_function);
    RUN_KEEPING_MEMORY(a_vector_may_go_to_a_const_function_in_another_file);
    RUN_KEEPING_MEMORY(a_vector_may_go_to_a_function_with_side_effects);
    RUN_KEEPING_MEMORY(a_vector_may_come_from_a_function_that_takes_none);
    RUN_KEEPING_MEMORY(a_wider_vector_may_come_to_a_helper_in_a_branch);
    return 0;
}
