/* SPARR_UPDATE on ColumnSA against BitmapSA's delete_if, and what is ColumnSA's alone. */
#include "check.h"
#include "suites.h"

#include <stdio.h>
#include <string.h>

enum { SLOTS = 65 * 64 + 9 };

typedef struct {
    float x, y, z;
} point;
typedef struct {
    char text[43];
} label;

#define NARROW_FIELDS(X) \
    X(int32_t, value)    \
    X(int32_t, divisor)  \
    X(float, height)
#define MIXED_FIELDS(X)      \
    X(uint8_t, age)          \
    X(const int32_t *, cost) \
    X(int16_t, divisor)      \
    X(double, mass)          \
    X(int64_t, value)        \
    X(bool, odd)             \
    X(point, place)          \
    X(label, name)

static const int32_t costs[] = {3, 5, 8, 13};

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}
#define EXPECT_SAME(type, field) EXPECT(same_bytes(&got.field, &wanted->field, sizeof got.field));

/* Word w of the arrays gets about w live slots, so that one pass meets every density. Before the
 * first frame the holes hold zeros, which these kernels cannot survive. */
#define COMPARISON(name, FIELDS)                                                                 \
    SPARR_UPDATE(name##_update, name, int32_t, name##_kernel);                                   \
    SPARR_BITMAP(name##_rows, name##_item, SLOTS);                                               \
    static bool name##_row_kernel(name##_item *p, void *ctx) { return name##_kernel(p, ctx); }   \
    static void name##_expect_equal(const name *columns, const name##_rows *rows) {              \
        EXPECT(name##_check(columns) && name##_count(columns) == name##_rows_count(rows));       \
        SPARR_FOREACH_CONST(name##_rows, rows, wanted) {                                         \
            const name##_item got = name##_get(columns, name##_rows_index(rows, wanted));        \
            FIELDS(EXPECT_SAME)                                                                  \
        }                                                                                        \
    }                                                                                            \
    static void name##_compare(uint64_t seed) {                                                  \
        name *const columns = zeroed(sizeof *columns);                                           \
        name##_rows *const rows = zeroed(sizeof *rows);                                          \
        snprintf(context, sizeof context, "seed %u", (unsigned)seed);                            \
        for (size_t slot = 0; slot < SLOTS; slot++) {                                            \
            if (random_below(&seed, 64) >= slot / 64) continue;                                  \
            name##_add_at(columns, slot, *name##_rows_new_at(rows, slot) = name##_spawn(&seed)); \
        }                                                                                        \
        for (int32_t limit = 1000; name##_count(columns); limit -= 40) {                         \
            EXPECT_EQ(name##_update(columns, &limit),                                            \
                      name##_rows_delete_if(rows, name##_row_kernel, &limit));                   \
            name##_expect_equal(columns, rows);                                                  \
        }                                                                                        \
        zeroed_free(columns);                                                                    \
        zeroed_free(rows);                                                                       \
    }

SPARR_COLUMNS(narrow, NARROW_FIELDS, SLOTS);

static narrow_item narrow_spawn(uint64_t *random) {
    narrow_item row = {0, 1, 0};
    row.value = (int32_t)random_below(random, 1000);
    row.divisor += (int32_t)random_below(random, 9);
    return row;
}

/* A divisor that is due to die is left at zero, so a hole's old values are deadly too. */
static inline bool narrow_kernel(narrow_item *row, const int32_t *limit) {
    row->value += 20 / row->divisor;
    row->height += 0.25F;
    const bool dies = row->value > *limit;
    row->divisor = dies ? 0 : row->divisor;
    return dies;
}

COMPARISON(narrow, NARROW_FIELDS)

SPARR_COLUMNS(mixed, MIXED_FIELDS, SLOTS);

static mixed_item mixed_spawn(uint64_t *random) {
    mixed_item row = {0, NULL,  -1,        1.5,
                      0, false, {1, 2, 3}, {"a name of a size that fits no lane"}};
    row.cost = &costs[random_below(random, LENGTH(costs))];
    row.value = random_below(random, 1000);
    row.name.text[42] = (char)random_below(random, 100);
    return row;
}

static inline bool mixed_kernel(mixed_item *row, const int32_t *limit) {
    row->value -= *row->cost / row->divisor;
    row->mass *= 0.5;
    row->odd = !row->odd;
    row->place.z += 1;
    if (++row->age == 3) row->name.text[42]++;
    if (row->value <= *limit) return false;
    row->cost = NULL;
    return true;
}

COMPARISON(mixed, MIXED_FIELDS)

static void a_kernel_that_divides_sees_only_live_items(void) {
    for (uint64_t seed = 1; seed <= 4; seed++) narrow_compare(seed);
}

static void a_kernel_that_follows_a_pointer_sees_only_live_items(void) {
    for (uint64_t seed = 1; seed <= 4; seed++) mixed_compare(seed);
}

typedef struct {
    uint8_t at[255];
} odd_bytes;
typedef struct {
    uint8_t at[300];
} many_bytes;
#define WIDE_FIELDS(X) \
    X(odd_bytes, odd)  \
    X(many_bytes, many)
SPARR_COLUMNS(wide, WIDE_FIELDS, 1);

/* A kernel for each byte, so that the optimiser sees which one it changes. */
#define WIDE_BYTES(X) \
    X(odd, 0)         \
    X(odd, 20)        \
    X(odd, 104)       \
    X(odd, 175)       \
    X(odd, 240)       \
    X(odd, 253)       \
    X(odd, 254)       \
    X(many, 280)
#define BUMP(field, byte)                                                \
    static inline bool bump_##byte(wide_item *row, const void *unused) { \
        (void)unused;                                                    \
        return ++row->field.at[byte] == 0;                               \
    }                                                                    \
    SPARR_UPDATE(bump_all_##byte, wide, void, bump_##byte);              \
    static void expect_stored_##byte(wide *a) {                          \
        bump_all_##byte(a, NULL);                                        \
        EXPECT_EQ(a->col.field[0].at[byte], 1);                          \
    }
WIDE_BYTES(BUMP)

static void a_change_to_any_byte_of_a_wide_field_is_stored(void) {
#define LIST_CASE(field, byte) expect_stored_##byte,
    static void (*const volatile cases[])(wide *) = {WIDE_BYTES(LIST_CASE)};
    static wide a;
    static const wide_item zeros;
    wide_add(&a, zeros);
    for (size_t i = 0; i < LENGTH(cases); i++) cases[i](&a);
}

static void columns_are_aligned_and_padded(void) {
    static mixed a;
#define EXPECT_LAID_OUT(type, field)           \
    EXPECT_EQ((uintptr_t)a.col.field % 64, 0); \
    EXPECT_EQ(LENGTH(a.col.field), 67 * 64);
    MIXED_FIELDS(EXPECT_LAID_OUT)
}

SPARR_COLUMNS(round_sized, NARROW_FIELDS, 16384);

/* Level 1 caches repeat every 4,096 bytes. */
static void columns_of_a_round_capacity_start_in_different_cache_sets(void) {
    const size_t value = offsetof(round_sized, col.value) % 4096;
    EXPECT(offsetof(round_sized, col.divisor) % 4096 != value);
    EXPECT(offsetof(round_sized, col.height) % 4096 != value);
}

static void padding_between_fields_does_not_reach_the_hash(void) {
    static mixed a, b;
    uint64_t seed = 1;
    const mixed_item row = mixed_spawn(&seed);
    mixed_item dirty;
    memset(&dirty, 0xff, sizeof dirty);
#define ASSIGN(type, field) dirty.field = row.field;
    MIXED_FIELDS(ASSIGN)
    mixed_add(&a, row);
    mixed_add_many(&b, &dirty, 1);
    EXPECT_EQ(mixed_hash(&a), mixed_hash(&b));
    EXPECT_EQ(mixed_mismatch(&a, &b), SPARR_NONE);
}

typedef struct {
    float left;
    uint8_t on;
} timer;
#define TIMER_FIELDS(X) X(timer, fuse)
SPARR_COLUMNS(timers, TIMER_FIELDS, 64);

static inline bool tick(timers_item *row, const void *unused) {
    row->fuse.left -= 1;
    row->fuse.on ^= 1;
    return (void)unused, false;
}
SPARR_UPDATE(timers_tick, timers, void, tick);

static void tick_all(timers *a) { timers_tick(a, NULL); }

static void soil_the_stack(timers *unused) {
    volatile unsigned char bytes[4096];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = 0xab;
    (void)unused;
}

static void the_stack_does_not_leak_into_a_fields_padding(void) {
    static void (*const volatile steps[])(timers *) = {soil_the_stack, tick_all};
    static timers a;
    static const timers_item zeros[64];
    timers_add_many(&a, zeros, 64);
    for (size_t i = 0; i < LENGTH(steps); i++) steps[i](&a);
    EXPECT(a.col.fuse[63].on && !memchr(a.col.fuse, 0xab, sizeof a.col.fuse));
}

static void a_block_loop_may_overwrite_holes_and_delete(void) {
    static narrow a;
    const narrow_item row = {1, 1, 0};
    size_t firsts = 0;
    narrow_add_at(&a, 3, row);
    narrow_add_at(&a, 130, row);
    narrow_add_at(&a, SLOTS - 1, row);
    SPARR_FOREACH_BLOCK(narrow, &a, block) {
        for (size_t lane = 0; lane < 64; lane++) a.col.value[block.first + lane] += 5;
        firsts += block.first;
        if (block.live == 1 << 2) narrow_delete(&a, block.first + 2);
    }
    EXPECT_EQ(firsts, 128 + 65 * 64);
    EXPECT(narrow_check(&a) && narrow_count(&a) == 2 && narrow_get(&a, SLOTS - 1).value == 6);
}

static void using_a_slot_without_an_item_is_reported(void) {
    static narrow a;
    static const size_t slots[] = {1, SLOTS, SIZE_MAX - 1};
    const narrow_item row = {7, 7, 7};
    narrow_add(&a, row);
    const uint64_t hash = narrow_hash(&a);
    for (size_t i = 0; i < LENGTH(slots); i++) {
        narrow_set(&a, slots[i], row);
        EXPECT_MISUSE("using a slot that is a hole or out of range");
        EXPECT_EQ(narrow_get(&a, slots[i]).value, 0);
        EXPECT_MISUSE("using a slot that is a hole or out of range");
        narrow_delete(&a, slots[i]);
        EXPECT_MISUSE(i ? "deleting a slot that is out of range" : "deleting a hole");
    }
    EXPECT(narrow_check(&a) && narrow_hash(&a) == hash && a.col.value[1] == 0);
}

void test_columns(void) {
    RUN(a_kernel_that_divides_sees_only_live_items);
    RUN(a_kernel_that_follows_a_pointer_sees_only_live_items);
    RUN(a_change_to_any_byte_of_a_wide_field_is_stored);
    RUN(columns_are_aligned_and_padded);
    RUN(columns_of_a_round_capacity_start_in_different_cache_sets);
    RUN(padding_between_fields_does_not_reach_the_hash);
    RUN(the_stack_does_not_leak_into_a_fields_padding);
    RUN(a_block_loop_may_overwrite_holes_and_delete);
    RUN(using_a_slot_without_an_item_is_reported);
}
