/* What trim gives back, and what becomes of the ids. The model test has the rest. */
#include "suites.h"
#include "swarm/kinds.h"

#include <stdlib.h>

enum { PEAK = 6000, SURVIVORS = 100, EVERY = PEAK / SURVIVORS };
static uint64_t ids[PEAK];

static bool is_culled(item *value, void *ctx) { return (void)ctx, id_of(*value) % EVERY != 7; }
static bool is_late(item *value, void *ctx) { return (void)ctx, id_of(*value) >= SURVIVORS; }

static void thin_out(const kind *k, void *a, item_callback *dies) {
    swarm_fill(k, a, PEAK, ids);
    EXPECT_EQ(k->delete_if(a, dies, NULL), PEAK - SURVIVORS);
}

static void expect_just_the_survivors(const kind *k, const void *a) {
    for (size_t i = 0; i < PEAK; i++) {
        item got;
        EXPECT_EQ(k->get(a, ids[i], &got), i % EVERY == 7);
        EXPECT(i % EVERY != 7 || id_of(got) == i);
    }
    EXPECT(k->check(a));
}

static void memory_and_image_follow_the_count(const kind *k, void *a) {
    thin_out(k, a, k->loops_in == SLOT_ORDER ? is_late : is_culled);
    const uint64_t hash = k->hash(a);
    EXPECT(k->trim(a) && k->hash(a) == hash && k->capacity(a) == 128);
    EXPECT(k->bytes(a) <= 128 * (sizeof(item) + 3 + 21) + 300);
    if (HOOKED) EXPECT_EQ(k->bytes(a) - k->struct_size, heap_bytes);
    EXPECT_EQ(k->save(a, NULL, 0), 48 + SURVIVORS * (12 + sizeof(item)));
    allocations_left = 0;
    EXPECT(k->trim(a));
}

static void an_empty_swarm_keeps_only_its_limit_and_its_stale_ids(const kind *k, void *a) {
    EXPECT(k->trim(a));
    k->set_limit(a, 1);
    const uint64_t old = k->add(a, item_with(0));
    allocations_left = 0;
    EXPECT(k->remove(a, old) && k->trim(a) && k->bytes(a) == k->struct_size);
    allocations_left = SIZE_MAX;
    EXPECT(k->add(a, item_with(1)) && !k->live(a, old) && !k->add(a, item_with(2)));
}

static void a_swarm_that_fits_its_slots_stays_in_them(const kind *k, void *a) {
    swarm_fill(k, a, 128, ids);
    const size_t bytes = k->bytes(a);
    allocations_left = 0;
    EXPECT(k->remove(a, ids[127]) && k->trim(a));
    allocations_left = 1;
    EXPECT(k->remove(a, ids[0]) && k->trim(a) && k->live(a, ids[126]) &&
           k->bytes(a) <= bytes + 512);
}

static void stable_rows_stay_where_they_are(const kind *k, void *a) {
    if (!k->ptr || k->loops_in != SLOT_ORDER) return;
    EXPECT(k->reserve(a, 1000));
    thin_out(k, a, is_late);
    const item *const row = k->ptr(a, ids[9]);
    EXPECT(k->trim(a) && k->ptr(a, ids[9]) == row && k->capacity(a) == 1024);
}

static void an_add_after_a_trim_to_full_slots_grows_again(const kind *k, void *a) {
    swarm_fill(k, a, 65, ids);
    EXPECT(k->remove(a, ids[64]) && k->trim(a) && k->capacity(a) == 64);
    EXPECT(k->live(a, k->add(a, item_with(0))) && k->capacity(a) == 128 && k->check(a));
}

/* The swarm grows past the index of each survivor in turn, and is then trimmed back. */
static void ids_last_through_growth_and_further_trims(const kind *k, void *a) {
    static uint64_t later[PEAK];
    thin_out(k, a, is_culled);
    for (size_t more = 10; more < PEAK; more *= 2) {
        EXPECT(k->trim(a));
        swarm_fill(k, a, more, later);
        expect_just_the_survivors(k, a);
        for (size_t i = 0; i < more; i++) EXPECT(k->remove(a, later[i]));
    }
}

static void a_trimmed_swarm_fits_an_arena_for_its_count_and_goes_on_alike(const kind *k, void *a) {
    if (k->loops_in == SLOT_ORDER) return;
    void *const small = swarm_open(k), *const arena = malloc(k->bytes_for(SURVIVORS));
    thin_out(k, a, is_culled);
    EXPECT(k->trim(a));
    const image saved = image_of(k, a);
    allocations_left = 0;
    for (int means = 0; means < 3; means++) {
        EXPECT(k->init(small, arena, k->bytes_for(SURVIVORS), SURVIVORS));
        EXPECT(means == 0   ? k->load_with(small, saved.bytes, saved.size, convert_as_is, NULL)
               : means == 1 ? k->copy(small, a)
                            : k->load(small, saved.bytes, saved.size));
        expect_just_the_survivors(k, small);
    }
    allocations_left = SIZE_MAX;
    for (size_t i = 7; i < PEAK; i += EVERY) {
        EXPECT(k->remove(a, ids[i]) && k->remove(small, ids[i]) && !k->live(small, ids[i]));
        EXPECT_EQ(k->add(small, item_with(i)), k->add(a, item_with(i)));
    }
    expect_image(k, small, image_of(k, a));
    swarm_close(k, small);
    free(saved.bytes), free(arena);
}

/* Three survivors have the indices 1, 5 and 7. So 5 borrows 2, and 7 borrows 0. */
static void future_indices_are_as_the_format_defines(const kind *k, void *a) {
    static const size_t wanted[] = {0, 3, 4, 2, 6, 7, 8};
    if (k->loops_in == SLOT_ORDER) return;
    swarm_fill(k, a, 9, ids);
    for (size_t i = 0; i < 9; i++)
        if (i != 1 && i != 5 && i != 7) k->remove(a, ids[i]);
    EXPECT(k->trim(a) && k->remove(a, ids[7]));
    for (size_t i = 0; i < LENGTH(wanted); i++)
        EXPECT_EQ(k->add(a, item_with(i)), ((9 + i) << 6 | wanted[i]) << 5 | 6);
    EXPECT(k->remove(a, ids[5]));
    EXPECT_EQ(k->add(a, item_with(0)), (16 << 6 | 5) << 5 | 6);
}

typedef struct {
    const kind *k;
    void *a;
    size_t visits;
} trimmer;

static bool trim_at_first(uint64_t id, void *ctx) {
    trimmer *const t = ctx;
    return t->k->live(t->a, id) && (t->visits++ || t->k->trim(t->a));
}

static void a_trim_ends_a_loop_unless_the_order_is_stable(const kind *k, void *a) {
    trimmer t = {k, a, 0};
    thin_out(k, a, is_late);
    k->loop_values(a, trim_at_first, &t);
    EXPECT_EQ(t.visits, k->loops_in == SLOT_ORDER ? SURVIVORS : 1);
    if (k->loops_in != SLOT_ORDER) EXPECT_MISUSE("a loop over");
}

void test_swarm_trimming(void) {
    RUN_ON_SWARMS(memory_and_image_follow_the_count);
    RUN_ON_SWARMS(an_empty_swarm_keeps_only_its_limit_and_its_stale_ids);
    RUN_ON_SWARMS(a_swarm_that_fits_its_slots_stays_in_them);
    RUN_ON_SWARMS(stable_rows_stay_where_they_are);
    RUN_ON_SWARMS(an_add_after_a_trim_to_full_slots_grows_again);
    RUN_ON_SWARMS(ids_last_through_growth_and_further_trims);
    RUN_ON_SWARMS(a_trimmed_swarm_fits_an_arena_for_its_count_and_goes_on_alike);
    RUN_ON_SWARMS(future_indices_are_as_the_format_defines);
    RUN_ON_SWARMS(a_trim_ends_a_loop_unless_the_order_is_stable);
}
