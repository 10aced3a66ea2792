/* A kernel with side effects runs once for each item, in loop order. Each function here has one
 * sort of effect and no other, since any one that is seen keeps a kernel out of SIMD. */
#include "elsewhere.h"
#include "plain_loop.h"

typedef struct {
    uint32_t *score;
    uint32_t own_score;
} world;

/* The compiler knows every use of a static whose address is never taken. */
static uint32_t static_score, last_seen, base;
static volatile uint32_t port;
uint32_t global_score;

static uint32_t worlds_score;
static world today = {&worlds_score, 0};

static uint64_t take_the_scores(bool in_order) {
    const uint32_t roll = (uint32_t)rand(); /* NOLINT(cert-msc30-c,cert-msc50-cpp) */
    const uint64_t sum = (uint64_t)static_score + last_seen + port + global_score + worlds_score +
                         today.own_score + motes_score + take_sounds() + roll;
    static_score = last_seen = global_score = worlds_score = today.own_score = motes_score = 0;
    port = 0;
    srand(1); /* NOLINT(cert-msc32-c,cert-msc51-cpp) */
    base = in_order ? 31 : 1;
    return sum;
}

static inline bool dies(mote *m) { return (m->life -= 3) <= 0; }
static inline uint32_t scored(uint32_t score, const mote *m) {
    return score * base + (uint32_t)m->number + 1;
}

static inline bool keeps_a_static(mote *m, const void *ctx) {
    static_score = scored(static_score, m);
    return (void)ctx, dies(m);
}
TRIALS(keeps_a_static, void, ALL_ARRAYS);
static void a_kernel_may_keep_a_score_on_every_array(void) { try_keeps_a_static(NULL); }

static inline bool counts_deaths(mote *m, const void *ctx) {
    if (!dies(m)) return (void)ctx, false;
    global_score += 10;
    return true;
}
TRIALS(counts_deaths, void, SOME_TILES);
static void a_kernel_may_add_to_a_global_in_a_branch(void) { try_counts_deaths(NULL); }

static inline bool notes_a_death(mote *m, const void *ctx) {
    if (m->life <= 3) last_seen = (uint32_t)m->number;
    return (void)ctx, dies(m);
}
TRIALS(notes_a_death, void, SOME_TILES);
static void a_kernel_may_store_without_reading(void) { try_notes_a_death(NULL); }

static inline bool scores_by_context(mote *m, const world *w) {
    *w->score = scored(*w->score, m);
    return dies(m);
}
TRIALS(scores_by_context, world, SOME_TILES);
static void a_kernel_may_write_through_a_pointer_in_its_context(void) {
    try_scores_by_context(&today);
}

static inline bool scores_in_context(mote *m, const world *w) {
    ((world *)w)->own_score = scored(w->own_score, m);
    return dies(m);
}
TRIALS(scores_in_context, world, SOME_ARRAYS);
static void a_kernel_may_write_to_its_context(void) { try_scores_in_context(&today); }

static inline bool scores_by_item(mote *m, const void *ctx) {
    *m->score = scored(*m->score, m);
    return (void)ctx, dies(m);
}
TRIALS(scores_by_item, void, SOME_TILES);
static void a_kernel_may_write_through_a_pointer_in_its_item(void) { try_scores_by_item(NULL); }

static inline bool writes_a_port(mote *m, const void *ctx) {
    port = scored(port, m);
    return (void)ctx, dies(m);
}
TRIALS(writes_a_port, void, SOME_TILES);
static void a_kernel_may_write_to_a_volatile(void) { try_writes_a_port(NULL); }

static inline bool rolls(mote *m, const void *ctx) {
    m->life += rand() % 3; /* NOLINT(cert-msc30-c,cert-msc50-cpp) */
    return (void)ctx, dies(m);
}
TRIALS(rolls, void, SOME_TILES);
static void a_kernel_may_draw_from_rand(void) { try_rolls(NULL); }

static inline bool sounds(mote *m, const void *ctx) {
    play_a_sound((uint32_t)m->number);
    return (void)ctx, dies(m);
}
TRIALS(sounds, void, SOME_TILES);
static void a_kernel_may_call_into_another_file(void) { try_sounds(NULL); }

int main(void) {
    effects_taker = take_the_scores;
    RUN_KEEPING_MEMORY(a_kernel_may_keep_a_score_on_every_array);
    RUN_KEEPING_MEMORY(a_kernel_may_add_to_a_global_in_a_branch);
    RUN_KEEPING_MEMORY(a_kernel_may_store_without_reading);
    RUN_KEEPING_MEMORY(a_kernel_may_write_through_a_pointer_in_its_context);
    RUN_KEEPING_MEMORY(a_kernel_may_write_to_its_context);
    RUN_KEEPING_MEMORY(a_kernel_may_write_through_a_pointer_in_its_item);
    RUN_KEEPING_MEMORY(a_kernel_may_write_to_a_volatile);
    RUN_KEEPING_MEMORY(a_kernel_may_draw_from_rand);
    RUN_KEEPING_MEMORY(a_kernel_may_call_into_another_file);
    return 0;
}
