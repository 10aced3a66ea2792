/* SPARR_UPDATE and SPARR_FOREACH_MARKED, where the model test seldom or never goes. */
#include "subject.h"
#include "suites.h"

/* Runs a frame in which nothing dies, and the kernel must see only live items. */
static void strict_frame(const subject *s, void *a) {
    const guarded_rule ctx = guard(s, a, (rule){0, 0});
    EXPECT_EQ(s->update(a, &ctx), 0);
    zeroed_free(ctx.allowed);
}

/* TileSA leaves copies of a tile's first item in its holes, and each of these makes them stale. */
static void a_kernel_sees_no_stale_value_after_any_change(const subject *s, void *a) {
    void *const other = s->open();
    fill(s, a, 40);
    for (size_t id = 100; id < 140; id++) s->add(other, item_with(id));
    for (int change = 0; change < 7; change++) {
        strict_frame(s, a);
        const size_t first = s->next(a, 0);
        if (change == 0) s->set(a, first, item_with(50));
        if (change == 1) s->remove(a, first);
        if (change == 2) s->remove(a, first), s->add_at(a, 63, item_with(51));
        if (change == 3) s->delete_if(a, (rule){0, 0});
        if (change == 4) s->delete_marked(a, (const uint64_t[SPARR_MARK_WORDS(4097)]){4});
        if (change == 5) s->clear(a), fill(s, a, 40);
        if (change == 6) s->copy(a, other);
        strict_frame(s, a);
    }
    s->close(other);
}

typedef struct {
    const subject *s;
    void *a;
    size_t visited[8], visits;
} meddler;

static bool meddle(size_t slot, void *ctx) {
    meddler *const m = ctx;
    m->visited[m->visits++] = slot;
    m->s->remove(m->a, slot);
    if (slot == 1) m->s->remove(m->a, 2), m->s->add_at(m->a, 100, item_with(100));
    return true;
}

static void a_marked_loop_follows_what_its_body_adds_and_deletes(const subject *s, void *a) {
    static const uint64_t marks[SPARR_MARK_WORDS(4097)] = {0xe, (uint64_t)1 << 36};
    meddler m = {s, a, {0}, 0};
    fill(s, a, 5);
    s->loop_marked(a, marks, meddle, &m);
    EXPECT(m.visits == 3 && m.visited[0] == 1 && m.visited[1] == 3 && m.visited[2] == 100);
}

static void a_bad_range_is_reported_and_marks_nothing(const subject *s, void *a) {
    uint64_t marks[2] = {5, 5};
    fill(s, a, 100);
    s->update_range(a, 1, 64, &(guarded_rule){{0, 100}, NULL, 0}, marks);
    EXPECT_MISUSE("multiple of 64");
    EXPECT(marks[0] == 5 && marks[1] == 5);
}

static void an_empty_range_needs_no_marks(const subject *s, void *a) {
    fill(s, a, 1);
    s->update_range(a, 0, 0, &(guarded_rule){{0, 100}, NULL, 0}, NULL);
    EXPECT_EQ(s->count(a), 1);
}

static void a_range_without_marks_runs_and_drops_the_verdicts(const subject *s, void *a) {
    item got;
    fill(s, a, 100);
    s->update_range(a, 0, 64, &(guarded_rule){{0, 100}, NULL, 0}, NULL);
    s->mark_if(a, 0, 128, (rule){0, 100}, NULL);
    for (size_t slot = 0; slot < 100; slot++)
        EXPECT(s->get(a, slot, &got) && got.age == (slot < 64 ? 2 : 1));
}

void test_kernels(void) {
    RUN_ON(ORDERED, 128, a_range_without_marks_runs_and_drops_the_verdicts);
    RUN_ON(ORDERED, 1, an_empty_range_needs_no_marks);
    RUN_ON(ORDERED, 64, a_kernel_sees_no_stale_value_after_any_change);
    RUN_ON(ORDERED, 128, a_marked_loop_follows_what_its_body_adds_and_deletes);
    if (HOOKED) RUN_ON(ORDERED, 128, a_bad_range_is_reported_and_marks_nothing);
}
