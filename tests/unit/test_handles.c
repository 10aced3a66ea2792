#include "subject.h"
#include "suites.h"

static sparr_handle add_with_handle(const subject *s, void *a) {
    return s->handle(a, s->at(a, s->add(a, item_with(1))));
}

static void a_handle_dies_with_its_item_by_any_means(const subject *s, void *a) {
    const rule all = {0, 100};
    uint64_t *const marks = zeroed(SPARR_MARK_WORDS(s->slots) * sizeof *marks);
    marks[0] = 1;
    for (int means = 0; means < 4; means++) {
        const sparr_handle old = add_with_handle(s, a);
        EXPECT(old && s->resolve(a, old) == s->at(a, 0));
        if (means == 0) s->remove(a, 0);
        if (means == 1) s->clear(a);
        if (means == 2) s->delete_if(a, all);
        if (means == 3) s->delete_marked(a, marks);
        EXPECT(!s->resolve(a, old));
        EXPECT(add_with_handle(s, a) != old);
        EXPECT(!s->resolve(a, old));
        s->remove(a, 0);
    }
    zeroed_free(marks);
}

static void garbage_resolves_to_nothing(const subject *s, void *a) {
    const uint64_t first = (uint64_t)1 << 32;
    const sparr_handle garbage[] = {
        0, 1, first, first | (s->slots + 1), first | 0xffffffff, first | 0x80000001, UINT64_MAX};
    fill(s, a, s->slots);
    for (size_t i = 0; i < LENGTH(garbage); i++) EXPECT(!s->resolve(a, garbage[i]));
}

static void only_a_live_item_has_a_handle(const subject *s, void *a) {
    const item foreign = item_with(0), *const deleted = s->at(a, s->add(a, foreign));
    s->clear(a);
    EXPECT_EQ(s->handle(a, deleted), 0);
    EXPECT_EQ(s->handle(a, &foreign), 0);
    EXPECT_EQ(s->handle(a, NULL), 0);
}

/* So a handle that is kept while its slot is taken 2^32 times resolves again. */
static void a_generation_wraps_to_0_and_the_slot_stays_usable(const subject *s, void *a) {
    const sparr_handle ancient = add_with_handle(s, a);
    s->set_generation(a, 0, UINT32_MAX);
    const sparr_handle last = s->handle(a, s->at(a, 0));
    s->remove(a, 0);

    const sparr_handle wrapped = add_with_handle(s, a);
    EXPECT_EQ(s->generation(a, 0), 0);
    EXPECT(wrapped && s->resolve(a, wrapped) && !s->resolve(a, last) && !s->resolve(a, ancient));
    s->remove(a, 0);
    EXPECT_EQ(add_with_handle(s, a), ancient);
}

static void rolling_back_gives_out_the_same_handles_again(const subject *s, void *a) {
    void *const snapshot = s->open();
    const sparr_handle first = add_with_handle(s, a);
    EXPECT(s->copy(a, snapshot));
    EXPECT(!s->resolve(a, first));
    EXPECT_EQ(add_with_handle(s, a), first);
    s->close(snapshot);
}

static void a_slot_out_of_range_has_no_generation(const subject *s, void *a) {
    s->set_generation(a, s->slots, 7);
    EXPECT_MISUSE("generation of a slot that is out of range");
    EXPECT_EQ(s->generation(a, s->slots), 0);
    EXPECT_EQ(s->generation(a, SPARR_NONE), 0);
}

void test_handles(void) {
    RUN_ON(HANDLES, 1, a_handle_dies_with_its_item_by_any_means);
    RUN_ON(HANDLES, 1, garbage_resolves_to_nothing);
    RUN_ON(HANDLES, 1, only_a_live_item_has_a_handle);
    RUN_ON(HANDLES, 1, a_generation_wraps_to_0_and_the_slot_stays_usable);
    RUN_ON(HANDLES, 1, rolling_back_gives_out_the_same_handles_again);
    RUN_ON(HANDLES, 1, a_slot_out_of_range_has_no_generation);
}
