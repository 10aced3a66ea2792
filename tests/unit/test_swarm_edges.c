/* Misuse of a swarm, and what else the model test seldom or never meets. */
#include "suites.h"
#include "swarm/kinds.h"

#include <string.h>

#if defined(__OPTIMIZE__) || defined(EVERY_CAPACITY)
#define WORTH_A_WAIT true
#else
#define WORTH_A_WAIT false
#endif

static const ruling all_die = {{0, 100}, NULL, 0};

typedef struct {
    const kind *k;
    void *a;
    uint64_t victim;
    size_t calls;
} meddler;

static bool spare(item *value, void *ctx) { return (void)value, (void)ctx, false; }

static bool delete_the_victim(item *value, void *ctx) {
    meddler *const m = ctx;
    m->calls++;
    m->k->remove(m->a, m->victim);
    return (void)value, false;
}

static void a_part_that_does_not_exist_is_reported_and_runs_nothing(const kind *k, void *a) {
    swarm_fill(k, a, 100, NULL);
    const image before = image_of(k, a);
    for (size_t parts = 0; parts < 3; parts++) {
        k->mark(a, &all_die, parts, parts);
        EXPECT_MISUSE("from 0 to parts - 1");
    }
    EXPECT_EQ(k->delete_marked(a, NULL, NULL), 0);
    expect_image(k, a, before);
}

static void the_parts_are_even(const kind *k, void *a) {
    for (size_t part = 0; part < 3; part++) {
        k->clear(a);
        k->spawn(a, 900, &part);
        k->mark(a, &all_die, part, 3);
        const size_t share = k->delete_marked(a, NULL, NULL);
        EXPECT(share > 300 - 64 && share < 300 + 64);
    }
}

static bool visit_and_delete_the_victim(uint64_t id, void *ctx) {
    return (void)id, !delete_the_victim(NULL, ctx);
}

static void only_a_stable_loop_may_delete_another_item(const kind *k, void *a) {
    uint64_t ids[9];
    swarm_fill(k, a, LENGTH(ids), ids);
    for (size_t means = 0; means < (k->ptr ? 2U : 1U); means++) {
        meddler m = {k, a, ids[4 + means], 0};
        if (means == 0) k->loop_ids(a, visit_and_delete_the_victim, &m);
        if (means == 1) k->loop_rows(a, visit_and_delete_the_victim, &m);
        if (k->loops_in != SLOT_ORDER) EXPECT_MISUSE("a loop over");
        EXPECT_EQ(m.calls, k->loops_in == SLOT_ORDER ? k->count(a) : 1);
    }
}

static bool replace(uint64_t id, void *ctx) {
    meddler *const m = ctx;
    EXPECT(m->k->remove(m->a, id));
    swarm_fill(m->k, m->a, 2, NULL);
    return ++m->calls < 1000;
}

static void a_loop_ends_though_its_body_always_adds(const kind *k, void *a) {
    meddler m = {k, a, 0, 0};
    swarm_fill(k, a, 100, NULL);
    k->loop_ids(a, replace, &m);
    EXPECT_EQ(m.calls, 100);
}

/* An id has room for 53 bits of the number of adds if its index is below 64, and then one bit fewer
 * for each doubling. */
static void ids_stay_distinct_and_live_as_their_number_wraps(const kind *k, void *a) {
    static const unsigned widths[] = {32, 52, 53, 64};
    for (size_t i = 0; i < LENGTH(widths); i++) {
        uint64_t old[70], ids[70];
        k->release(a);
        ((sparr_swarm_ *)a)->adds = (UINT64_MAX >> (64 - widths[i])) - LENGTH(old) + 1;
        swarm_fill(k, a, LENGTH(old), old);
        k->clear(a);
        swarm_fill(k, a, LENGTH(ids), ids);
        const image saved = image_of(k, a);
        EXPECT(k->load(a, saved.bytes, saved.size) && k->check(a));
        expect_image(k, a, saved);
        for (size_t j = 0; j < LENGTH(ids); j++)
            EXPECT(!k->live(a, old[j]) && k->remove(a, ids[j]));
    }
}

static void ids_from_before_a_free_stay_stale(const kind *k, void *a) {
    uint64_t old[3][70];
    for (size_t level = 0; level < LENGTH(old); level++) {
        swarm_fill(k, a, LENGTH(*old), old[level]);
        for (size_t i = 0; i < level * LENGTH(*old); i++)
            EXPECT(!k->live(a, old[i / LENGTH(*old)][i % LENGTH(*old)]));
        k->set_limit(a, 1);
        k->release(a);
        k->release(a);
    }
}

static void zeroing_or_init_starts_the_numbering_again(const kind *k, void *a) {
    void *const arena = zeroed(k->bytes_for(9));
    const uint64_t first = k->add(a, item_with(0));
    k->release(a);
    memset(a, 0, k->struct_size);
    EXPECT_EQ(k->add(a, item_with(0)), first);
    k->release(a);
    EXPECT(k->init(a, arena, k->bytes_for(9), 9));
    EXPECT_EQ(k->add(a, item_with(0)), first);
    k->release(a);
    EXPECT(k->add(a, item_with(0)) != first);
    zeroed_free(arena);
}

static void a_swarm_without_memory_is_empty_to_every_function(const kind *k, void *a) {
    void *const other = swarm_open(k);
    meddler m = {k, a, 0, 0};
    allocations_left = 0;
    k->clear(a);
    k->mark(a, &all_die, 0, 1);
    k->loop_ids(a, replace, &m);
    EXPECT(!k->remove(a, 6) && !k->first(a) && !k->hash(a) && !k->mismatch(a, other));
    EXPECT(!k->update(a, &all_die) && !k->delete_if(a, spare, NULL));
    EXPECT(!k->delete_marked(a, spare, NULL) && !k->output(a, NULL, 0, NULL));
    EXPECT(!k->pack(a, NULL, 0) && !k->add_many(a, NULL, 0) && !k->spawn(a, 0, NULL));
    EXPECT(k->copy(a, other) && k->capacity(a) == 0 && (!k->ptr || !k->id_of(a, other)));
    swarm_close(k, other);
}

static void a_deleted_row_has_no_id(const kind *k, void *a) {
    uint64_t ids[70];
    swarm_fill(k, a, LENGTH(ids), ids);
    const item *const row = k->ptr ? k->ptr(a, ids[69]) : NULL;
    EXPECT(k->remove(a, ids[69]) && (!row || k->id_of(a, row) == 0));
}

/* Beyond 4 MB a pass takes tiles one at a time. */
static void a_pass_over_megabytes_of_tiles_misses_no_item(const kind *k, void *a) {
    enum { COUNT = 340000 };
    static uint32_t numbers[COUNT];
    const ruling some = {{0, 2}, NULL, 0};
    if (k->ptr) return;
    EXPECT_EQ(k->spawn(a, COUNT, &(size_t){0}), COUNT);
    const size_t spared = k->output(a, numbers, COUNT, &some);
    for (size_t i = 1; i < spared; i++) EXPECT(numbers[i - 1] < numbers[i]);
    size_t dying = 0;
    for (size_t i = 0; i < COUNT; i++) {
        item value = item_with(i);
        dying += judge(&value, &some.by);
    }
    EXPECT_EQ(spared, COUNT - dying);
    EXPECT_EQ(k->update(a, &some), dying);
}

static void expect_check_to_fail_on(const kind *k, void *a, void *member, unsigned char flip) {
    *(unsigned char *)member ^= flip;
    EXPECT(!k->check(a));
    *(unsigned char *)member ^= flip;
}

static void check_notices_damage(const kind *k, void *a) {
    sparr_swarm_ *const s = a;
    swarm_fill(k, a, 9, NULL);
    k->remove(a, k->first(a));
    expect_check_to_fail_on(k, a, &s->head.count, 0x80);
    expect_check_to_fail_on(k, a, &s->indices, 0x80);
    expect_check_to_fail_on(k, a, &s->end, 0x80);
    expect_check_to_fail_on(k, a, &s->loans, 0x80);
    expect_check_to_fail_on(k, a, &s->head.first_open, 0x80);
    if (k->loops_in == SLOT_ORDER) expect_check_to_fail_on(k, a, &s->end, 2);
    if (k->loops_in != ANY_ORDER) expect_check_to_fail_on(k, a, sparr_swarm_bitmap_(s).words, 4);
    if (k->loops_in == ANY_ORDER) expect_check_to_fail_on(k, a, sparr_swarm_id_(s, 8), 0x80);
    if (k->loops_in == BIRTH_ORDER) {
        expect_check_to_fail_on(k, a, &s->end, 8);
        expect_check_to_fail_on(k, a, sparr_birth_stack_(s) + 8, 0x80);
        *sparr_swarm_bitmap_(s).words ^= 0x101; /* a hole at the front of a block */
        EXPECT(!k->check(a));
        *sparr_swarm_bitmap_(s).words ^= 0x101;
    }
    *sparr_swarm_id_(s, 3) ^= 1024;
    EXPECT(!k->check(a));
    *sparr_swarm_id_(s, 3) ^= 1024;
}

void test_swarm_edges(void) {
    RUN_ON_SWARMS(a_part_that_does_not_exist_is_reported_and_runs_nothing);
    RUN_ON_SWARMS(the_parts_are_even);
    RUN_ON_SWARMS(only_a_stable_loop_may_delete_another_item);
    RUN_ON_SWARMS(a_loop_ends_though_its_body_always_adds);
    RUN_ON_SWARMS(ids_stay_distinct_and_live_as_their_number_wraps);
    RUN_ON_SWARMS(ids_from_before_a_free_stay_stale);
    RUN_ON_SWARMS(zeroing_or_init_starts_the_numbering_again);
    RUN_ON_SWARMS(a_swarm_without_memory_is_empty_to_every_function);
    RUN_ON_SWARMS(a_deleted_row_has_no_id);
    RUN_ON_SWARMS(check_notices_damage);
    if (WORTH_A_WAIT) RUN_ON_SWARMS(a_pass_over_megabytes_of_tiles_misses_no_item);
}
