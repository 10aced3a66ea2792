/* How much memory a swarm takes, and when it takes none. */
#include "suites.h"
#include "swarm/kinds.h"

#include <stdlib.h>
#include <string.h>

enum { OLDEST, NEWEST, AT_RANDOM, SPREAD_OUT, IN_FRAMES, WAYS_TO_DIE, MOST = 700 };

/* Keeps a swarm at n items or just below, for long enough that birth order merges several times. */
static void churn(const kind *k, void *a, size_t n, int way) {
    static uint64_t ids[MOST];
    uint64_t random = n;
    swarm_fill(k, a, n, ids);
    for (size_t turn = 0; turn < 2 * n + 70; turn++) {
        if (way == IN_FRAMES) {
            const size_t dead = k->update(a, &(ruling){{(uint32_t)turn, 5}, NULL, 0});
            EXPECT_EQ(k->spawn(a, dead, &(size_t){n + 100 * turn}), dead);
            turn += dead;
            continue;
        }
        const size_t victim = way == OLDEST      ? 0
                              : way == NEWEST    ? n - 1
                              : way == AT_RANDOM ? random_below(&random, n)
                                                 : turn * 61 % n;
        EXPECT(k->remove(a, ids[victim]));
        memmove(ids + victim, ids + victim + 1, (n - 1 - victim) * sizeof *ids);
        EXPECT(ids[n - 1] = k->add(a, item_with(turn)));
    }
    EXPECT(k->check(a) && k->count(a) == n);
}

/* Birth order has the least room to spare at the largest n that a capacity serves. */
static size_t most_in_the_memory_for(const kind *k, size_t n) {
    while (k->bytes_for(n + 1) == k->bytes_for(n)) n++;
    return n;
}

static void churn_within_a_reserve_allocates_nothing(const kind *k, void *a) {
    for (int way = 0; way < WAYS_TO_DIE; way++) {
        const size_t n = most_in_the_memory_for(k, way % 2 ? 1 : 500);
        k->release(a);
        allocations_left = SIZE_MAX;
        EXPECT(k->reserve(a, n));
        const size_t bytes = k->bytes(a);
        allocations_left = 0;
        churn(k, a, n, way);
        EXPECT_EQ(k->bytes(a), bytes);
    }
}

static void churn_in_a_full_arena_never_fails(const kind *k, void *a) {
    allocations_left = 0;
    for (int way = 0; way < WAYS_TO_DIE; way++) {
        const size_t n = most_in_the_memory_for(k, way % 2 ? 500 : 100);
        void *const arena = malloc(k->bytes_for(n));
        EXPECT(k->init(a, arena, k->bytes_for(n), n));
        churn(k, a, n, way);
        k->set_limit(a, SIZE_MAX);
        EXPECT_EQ(k->add(a, item_with(0)), 0);
        EXPECT(k->reserve(a, n) && !k->reserve(a, n + 1));
        k->release(a);
        free(arena);
    }
}

/* Birth order is in the middle of a merge after some numbers of evictions. */
static void expect_room_after_a_cull(const kind *k, void *a, size_t n, size_t evictions) {
    allocations_left = 0;
    swarm_fill(k, a, n, NULL);
    for (size_t i = 0; i < evictions; i++)
        EXPECT(k->remove(a, k->first(a)) && k->add(a, item_with(n + i)));
    const size_t dead = k->update(a, &(ruling){{0, 90}, NULL, 0});
    swarm_fill(k, a, dead, NULL);
    EXPECT(k->reserve(a, n));
    k->clear(a);
}

static void init_and_reserve_keep_their_room_when_a_pass_deletes_many(const kind *k, void *a) {
    const size_t n = most_in_the_memory_for(k, 1000), step = k->loops_in == BIRTH_ORDER ? 4 : n;
    void *const arena = malloc(k->bytes_for(n));
    for (size_t evictions = n / 2; evictions < n / 2 + n / 32; evictions += step) {
        allocations_left = SIZE_MAX;
        EXPECT(k->reserve(a, n));
        expect_room_after_a_cull(k, a, n, evictions);
        k->release(a);
        EXPECT(k->init(a, arena, k->bytes_for(n), n));
        expect_room_after_a_cull(k, a, n, evictions);
        k->release(a);
    }
    free(arena);
}

static void a_limit_that_rises_in_small_steps_still_doubles_the_slots(const kind *k, void *a) {
    size_t growths = 0;
    for (size_t limit = 50; limit <= 4000; limit += 50) {
        const size_t before = k->capacity(a);
        k->set_limit(a, limit);
        EXPECT_EQ(k->spawn(a, 99, &limit), 50);
        growths += k->capacity(a) != before;
    }
    EXPECT(growths <= 14);
}

static void an_arena_may_be_dirty_and_at_any_address(const kind *k, void *a) {
    const size_t n = 65, size = k->bytes_for(n);
    unsigned char *const memory = zeroed(size + 65);
    uint64_t hash = 0;
    for (size_t offset = 0; offset < 64; offset++) {
        memset(memory, 0xff, size + 65);
        memset(a, 0xff, k->struct_size);
        EXPECT(!k->init(a, memory + offset, size - 1, n) && !k->init(a, NULL, size, n));
        EXPECT(k->init(a, memory + offset, size, n));
        EXPECT(k->spawn(a, n + 1, &n) == n && k->delete_marked(a, NULL, NULL) == 0);
        if (!offset) hash = k->hash(a);
        EXPECT_EQ(k->hash(a), hash);
        k->release(a);
        EXPECT(memory[offset + size] == 0xff && (!offset || memory[offset - 1] == 0xff));
    }
    zeroed_free(memory);
}

static void an_arena_refuses_a_copy_that_it_has_no_slots_for(const kind *k, void *a) {
    void *const small = swarm_open(k), *const arena = malloc(k->bytes_for(9));
    uint64_t ids[100];
    swarm_fill(k, a, LENGTH(ids), ids);
    for (size_t i = 1; i < LENGTH(ids); i++) k->remove(a, ids[i - 1]);
    EXPECT(k->init(small, arena, k->bytes_for(9), 9));
    swarm_fill(k, small, 3, NULL);
    const image before = image_of(k, small);
    EXPECT(!k->copy(small, a));
    expect_image(k, small, before);
    swarm_close(k, small);
    free(arena);
}

/* Tiles round an item up to a multiple of 4 bytes. The bitmap's summary has a least size. */
static void growth_costs_13_or_17_bytes_a_slot_and_twice_the_slots(const kind *k, void *a) {
    const size_t item_bytes = k->ptr ? sizeof(item) : (sizeof(item) + 3) / 4 * 4;
    EXPECT(k->reserve(a, 0) && k->bytes(a) == k->struct_size && k->capacity(a) == 0);
    for (size_t count = 1; count < 1100; count++) {
        EXPECT(k->add(a, item_with(count)));
        EXPECT(k->capacity(a) <= (count < 32 ? 64 : 2 * count));
        EXPECT(k->bytes(a) - k->struct_size <=
               k->capacity(a) * (item_bytes + (k->loops_in == BIRTH_ORDER ? 17 : 13)) + 80);
        if (HOOKED) EXPECT_EQ(k->bytes(a) - k->struct_size, heap_bytes);
    }
}

static void an_impossible_size_is_refused(const kind *k, void *a) {
    const size_t sizes[] = {(size_t)INT32_MAX + 1, SIZE_MAX / 2 + 1, SIZE_MAX};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        EXPECT_EQ(k->bytes_for(sizes[i]), 0);
        EXPECT(!k->reserve(a, sizes[i]) && !k->init(a, a, SIZE_MAX, sizes[i]));
    }
}

static void a_swarm_may_be_moved_by_assignment(const kind *k, void *a) {
    void *const old = swarm_open(k);
    uint64_t ids[100];
    swarm_fill(k, old, LENGTH(ids), ids);
    memcpy(a, old, k->struct_size);
    zeroed_free(memset(old, 0xff, k->struct_size));
    swarm_fill(k, a, 100, NULL);
    for (size_t i = 0; i < LENGTH(ids); i++) EXPECT(k->remove(a, ids[i]));
}

void test_swarm_memory(void) {
    RUN_ON_SWARMS(churn_within_a_reserve_allocates_nothing);
    RUN_ON_SWARMS(churn_in_a_full_arena_never_fails);
    RUN_ON_SWARMS(init_and_reserve_keep_their_room_when_a_pass_deletes_many);
    RUN_ON_SWARMS(a_limit_that_rises_in_small_steps_still_doubles_the_slots);
    RUN_ON_SWARMS(an_arena_may_be_dirty_and_at_any_address);
    RUN_ON_SWARMS(an_arena_refuses_a_copy_that_it_has_no_slots_for);
    RUN_ON_SWARMS(growth_costs_13_or_17_bytes_a_slot_and_twice_the_slots);
    RUN_ON_SWARMS(an_impossible_size_is_refused);
    RUN_ON_SWARMS(a_swarm_may_be_moved_by_assignment);
}
