/* Filling up, the edges of the slot range, and running out of memory. */
#include "subject.h"
#include "suites.h"

static void a_full_array_refuses_and_refills_from_slot_0(const subject *s, void *a) {
    for (int round = 0; round < 2; round++) {
        for (size_t slot = 0; slot < s->slots; slot++) EXPECT_EQ(s->add(a, item_with(slot)), slot);
        const item extra = item_with(0);
        EXPECT_EQ(s->add(a, extra), SPARR_NONE);
        EXPECT_EQ(s->add_many(a, &extra, 1), 0);
        EXPECT_EQ(s->count(a), s->slots);
        s->clear(a);
        EXPECT_EQ(s->count(a), 0);
    }
}

static void a_slot_out_of_range_holds_nothing(const subject *s, void *a) {
    const size_t slots[] = {s->slots,         s->slots + 1, s->slots + 64,
                            SIZE_MAX / 2 + 1, SIZE_MAX - 1, SIZE_MAX};
    item value = item_with(0);
    fill(s, a, s->slots);
    for (size_t i = 0; i < LENGTH(slots); i++) {
        EXPECT(!s->get(a, slots[i], &value));
        EXPECT_EQ(s->next(a, slots[i]), SPARR_NONE);
        if (s->add_at) EXPECT(!s->add_at(a, slots[i], value));
    }
}

static void only_a_live_item_has_an_index(const subject *s, void *a) {
    const item on_the_stack = item_with(0);
    fill(s, a, 3);
    const item *const first = s->at(a, 0), *const last = s->at(a, 2);
    s->remove(a, 2);
    EXPECT_EQ(s->index(a, first), 0);
    EXPECT_EQ(s->index(a, last), SPARR_NONE);
    EXPECT_EQ(s->index(a, &on_the_stack), SPARR_NONE);
    EXPECT_EQ(s->index(a, (const item *)&first->age), SPARR_NONE);
    EXPECT_EQ(s->index(a, NULL), SPARR_NONE);
}

static void no_items_need_no_buffer(const subject *s, void *a) {
    EXPECT_EQ(s->pack(a, NULL, 5), 0);
    fill(s, a, 1);
    EXPECT_EQ(s->add_many(a, NULL, 0), 0);
    EXPECT_EQ(s->pack(a, NULL, 0), 0);
}

static void a_chunk_exists_only_while_it_has_an_item(const subject *s, void *a) {
    const size_t empty = s->bytes(a);
    EXPECT_EQ(heap_bytes, 0);
    fill(s, a, s->chunk_size);
    const size_t one_chunk = s->bytes(a), slot = s->add(a, item_with(0));
    EXPECT(one_chunk >= empty + s->chunk_size * sizeof(item) && s->bytes(a) > one_chunk);
    s->remove(a, slot);
    EXPECT_EQ(s->bytes(a), one_chunk);
    s->clear(a);
    EXPECT_EQ(s->bytes(a), empty);
}

static void add_many_keeps_what_fitted_before_memory_ran_out(const subject *s, void *a) {
    static const item items[1001];
    allocations_left = 2;
    EXPECT_EQ(s->add_many(a, items, LENGTH(items)), 2 * s->chunk_size);
    EXPECT_EQ(s->add(a, items[0]), SPARR_NONE);
    EXPECT(!s->add_at(a, 1000, items[0]));
    EXPECT_EQ(s->count(a), 2 * s->chunk_size);
}

static void a_copy_that_runs_out_of_memory_changes_nothing(const subject *s, void *a) {
    void *const src = s->open();
    fill(s, src, s->slots);
    EXPECT(s->add_at(a, 600, item_with(7)));
    const uint64_t hash = s->hash(a);
    const size_t bytes = s->bytes(a);
    for (size_t allowed = 0; allowed < 2; allowed++) {
        allocations_left = allowed;
        EXPECT(!s->copy(a, src));
        EXPECT_EQ(s->hash(a), hash);
        EXPECT_EQ(s->bytes(a), bytes);
    }
    s->close(src);
}

void test_slots(void) {
    RUN_ON(ANY, 1, a_full_array_refuses_and_refills_from_slot_0);
    RUN_ON(ANY, 1, a_slot_out_of_range_holds_nothing);
    RUN_ON(POINTERS, 3, only_a_live_item_has_an_index);
    RUN_ON(ANY, 1, no_items_need_no_buffer);
    RUN_ON(CHUNKS_ON_HEAP, 501, a_chunk_exists_only_while_it_has_an_item);
    if (!HOOKED) return;
    RUN_ON(CHUNKS_ON_HEAP, 1001, add_many_keeps_what_fitted_before_memory_ran_out);
    RUN_ON(CHUNKS_ON_HEAP, 1001, a_copy_that_runs_out_of_memory_changes_nothing);
}
