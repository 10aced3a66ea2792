/* Hashes, which players on different builds compare, and snapshots. */
#include "subject.h"
#include "suites.h"

#include <string.h>

/* These values are a stored format: they never change. */
static void hashes_have_their_pinned_values(const subject *s, void *a) {
    EXPECT_EQ(s->hash(a), 0);
    fill(s, a, 100);
    EXPECT_EQ(s->hash(a), UINT64_C(0x3dd2e079f89ba8dc));
}

#define PINNED(size, wanted)                                                                 \
    {                                                                                        \
        static bytes_##size a;                                                               \
        for (size_t slot = 0; slot < 200; slot += 67)                                        \
            for (size_t i = 0; i < (size); i++)                                              \
                (i ? bytes_##size##_at(&a, slot) : bytes_##size##_new_at(&a, slot))->at[i] = \
                    (uint8_t)(slot + i);                                                     \
        EXPECT_EQ(bytes_##size##_hash(&a), UINT64_C(wanted));                                \
    }
#define BYTES(size, wanted) \
    typedef struct {        \
        uint8_t at[size];   \
    } item_##size;          \
    SPARR_BITMAP(bytes_##size, item_##size, 200);
#define SIZES(X)             \
    X(1, 0x17d1b57877c0d48)  \
    X(3, 0xc2c115d6ba3d5878) \
    X(4, 0x8d48f44239bec7b3) \
    X(8, 0x596e4a3b444f96c2) \
    X(20, 0x603efba629940145)
SIZES(BYTES)

/* Slots 0, 67 and 134, in which byte i is slot + i. */
static void hashes_of_other_item_sizes_have_their_pinned_values(void) { SIZES(PINNED) }

static void any_flipped_bit_changes_the_hash_and_is_found(const subject *s, void *a) {
    void *const other = s->open();
    fill(s, a, 63);
    EXPECT(s->copy(other, a));
    for (size_t bit = 0; bit < sizeof(item) * 8; bit++) {
        const size_t slot = bit % 63;
        item value = item_with(slot);
        ((uint8_t *)&value)[bit / 8] ^= (uint8_t)(1 << bit % 8);
        s->set(other, slot, value);
        EXPECT(s->hash(other) != s->hash(a));
        EXPECT_EQ(s->mismatch(a, other), slot);
        s->set(other, slot, item_with(slot));
    }
    EXPECT_EQ(s->mismatch(a, other), SPARR_NONE);
    s->close(other);
}

static void swapping_two_items_changes_the_hash(const subject *s, void *a) {
    fill(s, a, 2);
    const uint64_t before = s->hash(a);
    s->set(a, 0, item_with(1));
    s->set(a, 1, item_with(0));
    EXPECT(s->hash(a) != before);
}

static void copying_an_array_to_itself_changes_nothing(const subject *s, void *a) {
    fill(s, a, 1);
    const uint64_t before = s->hash(a);
    EXPECT(s->copy(a, a));
    EXPECT_EQ(s->hash(a), before);
}

#ifndef SPARR_POISON
static void memcpy_is_a_snapshot(const subject *s, void *a) {
    if (s->traits & CHUNKS_ON_HEAP) return;
    const rule half = {1, 50};
    const size_t size = s->bytes(a);
    void *const image = zeroed(size);
    fill(s, a, s->slots);
    s->delete_if(a, half);
    const uint64_t hash = s->hash(a);
    const size_t count = s->count(a);

    memcpy(image, a, size);
    memset(a, 0xff, size);
    EXPECT(s->check(image));
    EXPECT_EQ(s->hash(image), hash);
    fill(s, image, s->slots - count);
    memcpy(a, image, size);
    zeroed_free(image);
}
#endif

void test_saving(void) {
    RUN_ON(ANY, 100, hashes_have_their_pinned_values);
    RUN(hashes_of_other_item_sizes_have_their_pinned_values);
    RUN_ON(ANY, 63, any_flipped_bit_changes_the_hash_and_is_found);
    RUN_ON(ANY, 2, swapping_two_items_changes_the_hash);
    RUN_ON(ANY, 1, copying_an_array_to_itself_changes_nothing);
#ifndef SPARR_POISON
    RUN_ON(ANY, 1, memcpy_is_a_snapshot);
#endif
}
