/* A kernel gets the user's own context. These have no side effects, and so may run in SIMD. */
#include "plain_loop.h"

static inline bool blown(mote *m, const int32_t *wind) {
    m->life += wind[0] - wind[1];
    return m->life < wind[2] || m->number == wind[-1];
}
TRIALS(blown, int32_t, ALL_ARRAYS);

static void a_context_may_point_into_an_array(void) {
    static const int32_t winds[] = {17, 7, 8, 3};
    try_blown(winds + 1);
}

typedef struct {
    int32_t least, steps[];
} table;

static inline bool stepped(mote *m, const table *t) {
    return (m->life += t->steps[m->number & 3]) < t->least;
}
TRIALS(stepped, table, SOME_ARRAYS);

static void a_context_may_end_in_a_flexible_member(void) {
    table *const t = zeroed(sizeof *t + 4 * sizeof *t->steps);
    t->least = 20;
    for (int32_t i = 0; i < 4; i++) t->steps[i] = 15 + i;
    try_stepped(t);
    zeroed_free(t);
}

static const int32_t teams[2] = {5, 5};

static inline bool sided(mote *m, const int32_t *team) {
    return (m->life += team == &teams[1] ? *team : 0) < 8;
}
TRIALS(sided, int32_t, SOME_ARRAYS);

static void a_kernel_gets_the_very_pointer(void) { try_sided(&teams[0]), try_sided(&teams[1]); }

static inline bool helped(mote *m, const int32_t *bonus) {
    return (m->life += bonus ? *bonus : -2) < 4;
}
TRIALS(helped, int32_t, SOME_ARRAYS);

static void a_kernel_may_test_its_context_for_null(void) { try_helped(NULL), try_helped(teams); }

static inline bool revived(mote *m, const int32_t *bonus) {
    if (m->life < 0) m->life = *bonus;
    return m->life < 4;
}
TRIALS(revived, int32_t, SOME_ARRAYS);

static void a_context_that_no_item_reads_may_be_null(void) { try_revived(NULL); }

int main(void) {
    RUN_KEEPING_MEMORY(a_context_may_point_into_an_array);
    RUN_KEEPING_MEMORY(a_context_may_end_in_a_flexible_member);
    RUN_KEEPING_MEMORY(a_kernel_gets_the_very_pointer);
    RUN_KEEPING_MEMORY(a_kernel_may_test_its_context_for_null);
    RUN_KEEPING_MEMORY(a_context_that_no_item_reads_may_be_null);
    return 0;
}
