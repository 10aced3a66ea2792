/* load_with, which takes the image of another item type. */
#include "suites.h"
#include "swarm/kinds.h"

#include <stdlib.h>

enum { SAVED = 131, ROOM = 200 };

SPARR_SWARM(packed_olds, uint64_t, SPARR_PACKED_TILES);
SPARR_SWARM(birth_olds, uint64_t, SPARR_BIRTH_ROWS);
SPARR_SWARM(stable_olds, uint64_t, SPARR_STABLE_ROWS);

static uint64_t ids[SAVED + 1]; /* the last is that of the next add */

/* Item 3 is deleted. An odd number of indices leaves the image's items unaligned. */
#define DEFINE_OLD_IMAGE(name)                                                \
    static image name##_image(void) {                                         \
        enum { SIZE = 48 + 20 * SAVED };                                      \
        static const name empty;                                              \
        name old = empty;                                                     \
        for (size_t i = 0; i < SAVED; i++) ids[i] = name##_add(&old, i).bits; \
        name##_delete(&old, (name##_id){ids[3]});                             \
        image saved = {malloc(SIZE), 0};                                      \
        saved.size = name##_save(&old, saved.bytes, SIZE);                    \
        ids[SAVED] = name##_add(&old, 0).bits;                                \
        name##_free(&old);                                                    \
        return saved;                                                         \
    }
DEFINE_OLD_IMAGE(packed_olds)
DEFINE_OLD_IMAGE(birth_olds)
DEFINE_OLD_IMAGE(stable_olds)
static image (*const old_images[ORDERS])(void) = {packed_olds_image, birth_olds_image,
                                                  stable_olds_image};

typedef struct {
    size_t calls;
    uint64_t refused; /* the old item that cannot be converted */
    const kind *k;
    void *meddles_with;
} upgrade;

static bool convert(item *value, const void *old, size_t old_size, void *ctx) {
    upgrade *const how = ctx;
    EXPECT(old_size == 8 && (uintptr_t)old % 8 == 0 && id_of(*value) == 0);
    how->calls++;
    *value = item_with((size_t) * (const uint64_t *)old + 1);
    if (how->meddles_with) {
        void *const a = how->meddles_with;
        EXPECT(!how->k->add(a, *value) && !how->k->first(a) && !how->k->remove(a, ids[0]));
        how->k->release(a);
        EXPECT_MISUSE("its own passes");
    }
    return *(const uint64_t *)old != how->refused;
}

static void expect_the_upgraded(const kind *k, void *a) {
    EXPECT(k->check(a) && k->count(a) == SAVED - 1);
    for (size_t i = 0; i < SAVED; i++) {
        const item wanted = item_with(i + 1);
        item got;
        EXPECT_EQ(k->get(a, ids[i], &got), i != 3);
        EXPECT(i == 3 || compare_items(&got, &wanted) == 0);
    }
    EXPECT_EQ(k->add(a, item_with(0)), ids[SAVED]);
}

/* Each bit of `target` is one circumstance. */
enum { HAS_ITEMS = 1, RESERVED = 2, IN_AN_ARENA = 4, TARGETS = 6 };

static void prepare(const kind *k, void *a, int target, void *arena) {
    k->release(a);
    if (target & RESERVED) EXPECT(k->reserve(a, ROOM));
    if (target & IN_AN_ARENA) EXPECT(k->init(a, arena, k->bytes_for(ROOM), ROOM));
    swarm_fill(k, a, 9, NULL);
    while (!(target & HAS_ITEMS) && k->remove(a, k->first(a))) continue;
}

static void items_are_converted_once_and_keep_their_ids(const kind *k, void *a) {
    const image saved = old_images[k->loops_in]();
    void *const arena = malloc(k->bytes_for(ROOM));
    for (int target = 0; target < TARGETS; target++) {
        upgrade how = {0, 3, k, a};
        allocations_left = SIZE_MAX;
        prepare(k, a, target, arena);
        if (target & IN_AN_ARENA || target == RESERVED) allocations_left = 0;
        EXPECT(!k->load(a, saved.bytes, saved.size));
        EXPECT(k->load_with(a, saved.bytes, saved.size, convert, &how));
        EXPECT_EQ(how.calls, (SAVED - 1) << (target == (IN_AN_ARENA | HAS_ITEMS)));
        allocations_left = 0;
        EXPECT(target < RESERVED || k->reserve(a, ROOM));
        expect_the_upgraded(k, a);
    }
    k->release(a);
    free(saved.bytes), free(arena);
}

static void a_refusal_changes_nothing(const kind *k, void *a) {
    const image saved = old_images[k->loops_in]();
    void *const arena = malloc(k->bytes_for(ROOM));
    for (int target = 0; target < 2 * TARGETS; target++) {
        upgrade how = {0, 99, k, NULL};
        prepare(k, a, target / 2, arena);
        if (target % 2) k->set_limit(a, SAVED - 2);
        const image before = image_of(k, a);
        const size_t bytes = k->bytes(a);
        EXPECT(!k->load_with(a, saved.bytes, saved.size, convert, &how));
        EXPECT(k->check(a) && k->bytes(a) == bytes && (how.calls == 0) == target % 2);
        expect_image(k, a, before);
    }
    k->release(a);
    free(saved.bytes), free(arena);
}

static void an_arena_refuses_more_indices_than_it_has_slots(const kind *k, void *a) {
    void *const large = swarm_open(k), *const arena = malloc(k->bytes_for(9));
    swarm_fill(k, large, SAVED, ids);
    for (size_t i = 1; i < SAVED; i++) k->remove(large, ids[i - 1]);
    const image saved = image_of(k, large);
    EXPECT(k->init(a, arena, k->bytes_for(9), 9) && k->add(a, item_with(0)));
    EXPECT(!k->load_with(a, saved.bytes, saved.size, convert_as_is, NULL) && k->count(a) == 1);
    k->release(a);
    swarm_close(k, large);
    free(saved.bytes), free(arena);
}

typedef struct {
    unsigned char bytes[600];
} essay;
SPARR_SWARM(essays, essay, SPARR_PACKED_ROWS);

static bool keep_the_end(uint64_t *value, const void *old, size_t old_size, void *ctx) {
    *value = ((const unsigned char *)old)[old_size - 1];
    return (void)ctx, true;
}

static void a_bulky_item_is_converted_whole(void) {
    static essays old;
    static packed_olds now;
    static const essay one = {{[599] = 42}};
    unsigned char bytes[700] = {0};
    uint64_t got = 0;
    const packed_olds_id id = {essays_add(&old, one).bits};
    EXPECT(packed_olds_load_with(&now, bytes, essays_save(&old, bytes, sizeof bytes), keep_the_end,
                                 NULL));
    EXPECT(packed_olds_get(&now, id, &got) && got == 42);
    essays_free(&old), packed_olds_free(&now);
}

void test_swarm_upgrades(void) {
    RUN_ON_SWARMS(items_are_converted_once_and_keep_their_ids);
    RUN_ON_SWARMS(a_refusal_changes_nothing);
    RUN_ON_SWARMS(an_arena_refuses_more_indices_than_it_has_slots);
    RUN(a_bulky_item_is_converted_whole);
}
