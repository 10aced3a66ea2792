/* What the tests of swarms share. */
#include "kinds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *swarm_open(const kind *k) { return zeroed(k->struct_size); }

void swarm_close(const kind *k, void *a) {
    k->release(a);
    EXPECT(k->count(a) == 0 && k->capacity(a) == 0 && k->bytes(a) == k->struct_size);
    zeroed_free(a);
}

void swarm_fill(const kind *k, void *a, size_t count, uint64_t *ids) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t id = k->add(a, item_with(i));
        EXPECT(id != 0);
        if (ids) ids[i] = id;
    }
}

image image_of(const kind *k, const void *a) {
    const size_t size = k->save(a, NULL, 0);
    const image saved = {malloc(size), size};
    EXPECT_EQ(k->save(a, saved.bytes, size), size);
    return saved;
}

void expect_image(const kind *k, const void *a, image wanted) {
    const image got = image_of(k, a);
    EXPECT_EQ(got.size, wanted.size);
    EXPECT_EQ(memcmp(got.bytes, wanted.bytes, got.size), 0);
    free(got.bytes);
    free(wanted.bytes);
}

void expect_total(digest total, const uint32_t *numbers, size_t count) {
    digest wanted = digest_of(0);
    for (size_t first = 0; first < 8 && first < count; first++) {
        digest partial = digest_of(numbers[first]);
        for (size_t i = first + 8; i < count; i += 8) {
            const digest value = digest_of(numbers[i]);
            merge_digests(&partial, &value);
        }
        if (first == 0)
            wanted = partial;
        else
            merge_digests(&wanted, &partial);
    }
    EXPECT_EQ(total.mixed, wanted.mixed);
#if !defined(__i386__) || defined(__SSE2_MATH__) /* the x87 rounds only when it stores */
    EXPECT(total.sum == wanted.sum);
#endif
}

bool convert_as_is(item *value, const void *old, size_t old_size, void *ctx) {
    static const item zeros;
    EXPECT_EQ(compare_items(value, &zeros), 0);
    if (old_size == sizeof *value) memcpy(value, old, old_size);
    return (void)ctx, old_size == sizeof *value;
}

void seal(image damaged) {
    const uint64_t sum = sparr_hash_item_(damaged.bytes, damaged.size - 8, 0);
    for (size_t i = 0; i < 8; i++) damaged.bytes[damaged.size - 8 + i] = (uint8_t)(sum >> 8 * i);
}

void run_on_swarms(void (*test)(const kind *, void *), const char *name) {
    for (size_t i = 0; i < (size_t)2 * ORDERS; i++) {
        const kind *const k = (i % 2 ? tile_kinds : row_kinds)[i / 2];
        begin_test(name);
        snprintf(context, sizeof context, "%s", k->name);
        void *const a = swarm_open(k);
        test(k, a);
        EXPECT(k->check(a));
        swarm_close(k, a);
        expect_nothing_left();
    }
    end_test();
}
