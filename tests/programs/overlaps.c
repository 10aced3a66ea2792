/* A context may lie in the memory that its kernel writes, and then shows each change at once. */
#include "../unit/check.h"

enum { COUNT = 128, CHOSEN = 5 };

#define FIELDS(X) X(int32_t, height)
SPARR_COLUMNS(posts, FIELDS, COUNT);
SPARR_SWARM(ones, int32_t, SPARR_PACKED_TILES);

typedef struct {
    int32_t unit, sums[COUNT];
} ledger;

static inline bool raise_by(posts_item *p, const int32_t *by) { return (p->height += *by) < 0; }
static inline bool add_to(int32_t *sum, const int32_t *one, const int32_t *by) {
    return (*sum = *one + *by) > 0;
}
static inline bool enter(int32_t *sum, const int32_t *one, const ledger *l) {
    return (*sum = *one * l->unit + l->sums[CHOSEN]) > 0;
}
SPARR_UPDATE(posts_raise, posts, int32_t, raise_by);
SPARR_OUTPUT(ones_add_to, ones, int32_t, int32_t, add_to);
SPARR_OUTPUT(ones_enter, ones, int32_t, ledger, enter);

static void expect_a_step_after_the_chosen(const int32_t *values, int32_t before, int32_t after) {
    for (size_t i = 0; i < COUNT; i++) EXPECT_EQ(values[i], i <= CHOSEN ? before : after);
}

static void a_context_may_lie_in_a_column(void) {
    static posts a;
    while (posts_count(&a) < COUNT) posts_add(&a, (posts_item){1});
    EXPECT_EQ(posts_raise(&a, &a.col.height[CHOSEN]), 0);
    expect_a_step_after_the_chosen(a.col.height, 2, 3);
}

static void a_context_may_lie_in_the_output_or_contain_it(void) {
    static ones a;
    static int32_t sums[COUNT];
    static ledger l = {1, {0}};
    while (ones_count(&a) < COUNT) ones_add(&a, 1);
    EXPECT_EQ(ones_add_to(&a, sums, COUNT, &sums[CHOSEN]), COUNT);
    expect_a_step_after_the_chosen(sums, 1, 2);
    EXPECT_EQ(ones_enter(&a, l.sums, COUNT, &l), COUNT);
    expect_a_step_after_the_chosen(l.sums, 1, 2);
    ones_free(&a);
}

int main(void) {
    RUN(a_context_may_lie_in_a_column);
    RUN(a_context_may_lie_in_the_output_or_contain_it);
    return 0;
}
