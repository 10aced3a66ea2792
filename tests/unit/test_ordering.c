/* SPARR_ORDERING and sparr_sort_order, beyond what the model test tries. */
#include "subject.h"
#include "suites.h"

#include <string.h>

SPARR_RUNTIME(patterns, uint32_t);
SPARR_ORDERING(patterns);

static float as_float(const uint32_t *bits, const void *unused) {
    float value;
    memcpy(&value, bits, sizeof value);
    return (void)unused, value;
}

static void keys_rise_with_both_zeros_equal_and_every_nan_last(void) {
    static const uint32_t keys[] = {
        0xffc00000, /* a negative NaN */
        0x00000000, /* 0 */
        0x7f800000, /* infinity */
        0x80000000, /* -0 */
        0x7fffffff, /* the highest NaN */
        0x80000001, /* the least below 0 */
        0x7fc00000, /* the usual NaN */
        0x00000001, /* the least above 0 */
        0xff800000, /* -infinity */
        0x00000000, /* 0 */
        0xbf800000, /* -1 */
        0x7f7fffff, /* FLT_MAX */
    };
    static const uint64_t wanted[LENGTH(keys)] = {8, 10, 5, 1, 3, 9, 7, 11, 2, 0, 4, 6};
    uint64_t slots[2 * LENGTH(keys)] = {0};
    patterns *const a = patterns_create(100);
    EXPECT_EQ(patterns_sort_slots(a, as_float, NULL, slots), 0);
#ifndef __clang_analyzer__ /* it cannot tell that the array is empty */
    EXPECT_EQ(patterns_sort_slots(a, as_float, NULL, NULL), 0);
#endif
    patterns_add_many(a, keys, LENGTH(keys));
    EXPECT_EQ(patterns_sort_slots(a, as_float, NULL, slots), LENGTH(keys));
    for (size_t i = 0; i < LENGTH(keys); i++) EXPECT_EQ(slots[i], wanted[i]);
    patterns_destroy(a);

    float pairs[LENGTH(keys)][2] = {{0}};
    uint32_t order[LENGTH(keys)];
    for (size_t i = 0; i < LENGTH(keys); i++) memcpy(&pairs[i][1], &keys[i], sizeof *keys);
    sparr_sort_order(&pairs[0][1], sizeof *pairs, LENGTH(keys), order, slots);
    for (size_t i = 0; i < LENGTH(keys); i++) EXPECT_EQ(order[i], wanted[i]);
    sparr_sort_order(NULL, 4, 0, NULL, NULL);
}

static void prev_and_append_find_the_last_item_through_every_summary_level(void) {
    static const size_t slots[] = {0, 63, 4095, 4096, 262143, 262144, 270000};
    patterns *const a = patterns_create(600000);
    for (size_t i = 0; i < LENGTH(slots); i++) *patterns_new_at(a, slots[i]) = 0;
    EXPECT_EQ(patterns_append(a, 0), 270001);
    for (size_t i = LENGTH(slots), slot = 270001; i--;) {
        slot = patterns_prev(a, slot);
        EXPECT_EQ(slot, slots[i]);
    }
    patterns_delete(a, patterns_at(a, 0));
    patterns_delete(a, patterns_at(a, 63));
    patterns_delete(a, patterns_at(a, 4095));
    EXPECT_EQ(patterns_prev(a, 4096), SPARR_NONE);
    EXPECT_EQ(patterns_compact(a, NULL, NULL), 5);
    EXPECT(patterns_check(a) && patterns_prev(a, SPARR_NONE) == 4);
    patterns_destroy(a);
}

static void add_to(size_t from, size_t to, void *a) { (void)from, (void)to, patterns_add(a, 0); }

static patterns *growing;
static float grow(const uint32_t *unused, const void *ctx) {
    (void)unused, (void)ctx, patterns_append(growing, 0);
    return 0;
}

static void a_callback_that_adds_is_reported_and_breaks_nothing(void) {
    uint64_t slots[2 * 4];
    growing = patterns_create(100);
    for (size_t slot = 10; slot < 13; slot++) *patterns_new_at(growing, slot) = 0;
    patterns_compact(growing, add_to, growing);
    EXPECT_MISUSE("added to or deleted from its array");
    EXPECT(patterns_check(growing) && patterns_count(growing) == 4);
    EXPECT_EQ(patterns_sort_slots(growing, grow, NULL, slots), 4);
    EXPECT_MISUSE("added to or deleted from its array");
    patterns_destroy(growing);
}

void test_ordering(void) {
    RUN(keys_rise_with_both_zeros_equal_and_every_nan_last);
    RUN(prev_and_append_find_the_last_item_through_every_summary_level);
    if (HOOKED) RUN(a_callback_that_adds_is_reported_and_breaks_nothing);
}
