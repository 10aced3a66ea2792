/* Each misuse is reported by name and leaves the array whole. Under NDEBUG, only the latter. */
#include "subject.h"
#include "suites.h"

typedef struct {
    const subject *s;
    void *a;
    size_t calls;
} vandal;

static void expect_delete_refused(const subject *s, void *a, item *p, const char *words) {
    const uint64_t hash = s->hash(a);
    const size_t count = s->count(a);
    s->delete_pointer(a, p);
    EXPECT_MISUSE(words);
    EXPECT_EQ(s->hash(a), hash);
    EXPECT_EQ(s->count(a), count);
}

static void deleting_twice_is_reported_and_frees_one_slot(const subject *s, void *a) {
    fill(s, a, 3);
    item *const p = s->at(a, 2);
    s->delete_pointer(a, p);
    expect_delete_refused(s, a, p, "deleting a hole");
    EXPECT_EQ(s->add(a, item_with(0)), 2);
    EXPECT_EQ(s->add(a, item_with(0)), 3);
}

static void deleting_a_foreign_pointer_is_reported(const subject *s, void *a) {
    item on_the_stack = item_with(0);
    void *const other = s->open();
    fill(s, a, s->slots);
    fill(s, other, 1);
    expect_delete_refused(s, a, &on_the_stack, "foreign pointer");
    expect_delete_refused(s, a, s->at(other, 0), "foreign pointer");
    expect_delete_refused(s, a, s->at(a, s->slots - 1) + 1, "foreign pointer");
    s->close(other);
}

static void deleting_a_misaligned_pointer_is_reported(const subject *s, void *a) {
    fill(s, a, 2);
    expect_delete_refused(s, a, (item *)&s->at(a, 0)->age, "misaligned pointer");
}

static void deleting_nothing_does_nothing(const subject *s, void *a) {
    fill(s, a, 1);
    s->remove(a, SPARR_NONE);
    EXPECT_EQ(s->count(a), 1);
}

static bool delete_another(size_t slot, void *ctx) {
    vandal *const v = ctx;
    v->s->remove(v->a, slot == 3 ? 2 : 3);
    return ++v->calls < 100;
}

static bool delete_another_then_current(size_t slot, void *ctx) {
    const vandal *const v = ctx;
    const bool more = delete_another(slot, ctx);
    v->s->remove(v->a, slot);
    return more;
}

static bool clear_all(size_t slot, void *ctx) {
    vandal *const v = ctx;
    (void)slot;
    v->s->clear(v->a);
    return ++v->calls < 100;
}

static bool copy_over(size_t slot, void *ctx) {
    vandal *const v = ctx;
    void *const empty = v->s->open();
    (void)slot;
    v->s->copy(v->a, empty);
    v->s->close(empty);
    return ++v->calls < 100;
}

static void deleting_another_item_ends_a_loop_without_order(const subject *s, void *a) {
    static const struct {
        loop_body *body;
        size_t left;
    } cases[] = {
        {delete_another, 5}, {delete_another_then_current, 4}, {clear_all, 0}, {copy_over, 0}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        vandal v = {s, a, 0};
        s->clear(a);
        fill(s, a, 6);
        s->loop(a, cases[i].body, &v);
        EXPECT_MISUSE("deleted another item");
        EXPECT_EQ(v.calls, 1);
        EXPECT_EQ(s->count(a), cases[i].left);
        EXPECT(s->check(a));
    }
}

static bool add_once(item *value, void *ctx) {
    vandal *const v = ctx;
    if (v->calls++ == 0) v->s->add(v->a, *value);
    return false;
}

static void a_callback_may_add(const subject *s, void *a) {
    vandal v = {s, a, 0};
    fill(s, a, 3);
    EXPECT_EQ(s->delete_by(a, add_once, &v), 0);
    EXPECT_EQ(s->count(a), 4);
}

static bool delete_itself(item *value, void *ctx) {
    const vandal *const v = ctx;
    const bool chosen = id_of(*value) == 2;
    if (chosen) v->s->delete_pointer(v->a, value);
    return chosen;
}

static void a_callback_that_deletes_its_item_deletes_it_once(const subject *s, void *a) {
    vandal v = {s, a, 0};
    fill(s, a, 5);
    s->delete_by(a, delete_itself, &v);
    EXPECT_EQ(s->count(a), 4);
}

static void delete_in_span(size_t first, size_t count, const item *items, void *ctx) {
    vandal *const v = ctx;
    (void)count, (void)items;
    v->s->remove(v->a, first);
    v->calls++;
}

static void a_span_body_that_deletes_ends_its_loop(const subject *s, void *a) {
    vandal v = {s, a, 0};
    fill(s, a, 6);
    s->remove(a, 2);
    s->spans(a, delete_in_span, &v);
    EXPECT_MISUSE("SPARR_FOREACH_SPAN added or deleted");
    EXPECT_EQ(v.calls, 1);
}

static void a_range_off_the_word_edges_marks_nothing(const subject *s, void *a) {
    static const size_t ranges[][2] = {{1, 64}, {0, 65}, {63, 128}};
    const rule all = {0, 100};
    fill(s, a, 128);
    const uint64_t hash = s->hash(a);
    for (size_t i = 0; i < LENGTH(ranges); i++) {
        uint64_t marks[2] = {5, 5};
        s->mark_if(a, ranges[i][0], ranges[i][1], all, marks);
        EXPECT_MISUSE("multiple of 64");
        EXPECT(marks[0] == 5 && marks[1] == 5 && s->hash(a) == hash);
    }
}

static void a_range_past_the_capacity_is_cut_to_it(const subject *s, void *a) {
    const size_t words = SPARR_MARK_WORDS(s->slots);
    const rule all = {0, 100};
    uint64_t *const marks = zeroed((words + 1) * sizeof *marks);
    marks[words] = 5;
    fill(s, a, s->slots);
    s->mark_if(a, words * 64, words * 64 + 64, all, marks);
    s->mark_if(a, s->slots, s->slots, all, marks);
    EXPECT_EQ(s->delete_marked(a, marks), 0);
    s->mark_if(a, 0, SIZE_MAX, all, marks);
    EXPECT_EQ(marks[words], 5);
    EXPECT_EQ(s->delete_marked(a, marks), s->slots);
    zeroed_free(marks);
}

void test_misuse(void) {
    RUN_ON(POINTERS, 4, deleting_twice_is_reported_and_frees_one_slot);
    RUN_ON(POINTERS, 1, deleting_a_foreign_pointer_is_reported);
    RUN_ON(POINTERS, 2, deleting_a_misaligned_pointer_is_reported);
    RUN_ON(ANY, 1, deleting_nothing_does_nothing);
    RUN_ON(UNORDERED | PACKED, 6, deleting_another_item_ends_a_loop_without_order);
    RUN_ON(POINTERS, 4, a_callback_may_add);
    RUN_ON(POINTERS, 5, a_callback_that_deletes_its_item_deletes_it_once);
    RUN_ON(POINTERS, 6, a_span_body_that_deletes_ends_its_loop);
    RUN_ON(ORDERED, 128, a_range_off_the_word_edges_marks_nothing);
    RUN_ON(ORDERED, 1, a_range_past_the_capacity_is_cut_to_it);
}
