/* What is particular to TileSA: items of any shape, its layout, and its delete_if. */
#include "check.h"
#include "suites.h"

#include <string.h>

/* Around the size of a cell, and around the largest item that runs in lanes. */
#define SIZES(X) \
    X(1)         \
    X(6)         \
    X(128)       \
    X(131)

#define DEFINE(size)                                                       \
    typedef struct {                                                       \
        uint8_t at[size];                                                  \
    } bytes_##size;                                                        \
    SPARR_TILES(tiles_##size, bytes_##size, 200);                          \
    SPARR_BITMAP(rows_##size, bytes_##size, 200);                          \
    static inline bool step_##size(bytes_##size *b, const int *by) {       \
        b->at[size - 1] = (uint8_t)(b->at[size - 1] + b->at[0] / 2 + *by); \
        return b->at[size - 1] % 8 == 0;                                   \
    }                                                                      \
    SPARR_UPDATE(step_tiles_##size, tiles_##size, int, step_##size);       \
    SPARR_UPDATE(step_rows_##size, rows_##size, int, step_##size);
SIZES(DEFINE)

static void any_size_keeps_in_step_with_a_bitmap(void) {
    uint64_t random = 1;
#define EXPECT_IN_STEP(size)                                                                     \
    for (int frame = 0; frame < 30; frame++) {                                                   \
        static tiles_##size a;                                                                   \
        static rows_##size b;                                                                    \
        for (int n = frame < 5 ? 60 : 0; n; n--) {                                               \
            bytes_##size value;                                                                  \
            for (size_t i = 0; i < size; i++) value.at[i] = (uint8_t)random_below(&random, 256); \
            EXPECT_EQ(tiles_##size##_add(&a, value),                                             \
                      rows_##size##_index(&b, rows_##size##_add(&b, value)));                    \
        }                                                                                        \
        EXPECT_EQ(step_tiles_##size(&a, &frame), step_rows_##size(&b, &frame));                  \
        EXPECT_EQ(tiles_##size##_hash(&a), rows_##size##_hash(&b));                              \
    }
    SIZES(EXPECT_IN_STEP)
}

typedef struct {
    SPARR_LINE_ALIGNED_ unsigned kind : 3;
    union {
        double mass;
        const char *name;
    } as;
} messy;
SPARR_TILES(messes, messy, 100);
SPARR_RUNTIME_TILES(runtime_messes, messy);

static inline bool gain(messy *m, const void *unused) {
    if (m->kind == 1) m->as.mass *= 2;
    return (void)unused, m->kind == 2 && m->as.name[0] == 'x';
}
SPARR_UPDATE(gain_all, messes, void, gain);
SPARR_UPDATE(runtime_gain_all, runtime_messes, void, gain);

static void an_array_works_at_any_multiple_of_8_whatever_its_item_needs(void) {
    unsigned char *const memory = zeroed(sizeof(messes) + 8), *const buffer = zeroed(
                                                                  runtime_messes_bytes_for(100) +
                                                                  8);
    messes *const a = (messes *)(void *)(memory + 8);
    runtime_messes *const b = runtime_messes_init(buffer + 8, runtime_messes_bytes_for(100), 100);
    EXPECT(b);
    for (unsigned n = 0; n < 100; n++) {
        messy m;
        memset(&m, 0, sizeof m);
        m.kind = n % 2 ? 1 : 2;
        if (n % 2)
            m.as.mass = n;
        else
            m.as.name = n % 4 ? "x" : "y";
        messes_add_many(a, &m, 1);
        runtime_messes_add_many(b, &m, 1);
    }
    for (size_t frame = 0; frame < 2; frame++) {
        EXPECT_EQ(gain_all(a, NULL), frame ? 0 : 25);
        EXPECT_EQ(runtime_gain_all(b, NULL), frame ? 0 : 25);
    }
    EXPECT(messes_get(a, 99).as.mass == 396 && runtime_messes_get(b, 99).as.mass == 396);
    zeroed_free(memory);
    zeroed_free(buffer);
}

SPARR_TILES(many, bytes_6, 100000);
SPARR_RUNTIME_TILES(runtime_many, bytes_6);

static void tiles_start_on_a_line_and_cost_about_a_bit_a_slot(void) {
    const size_t cells = (size_t)100032 * 8, limit = 100000 / 8 * 12 / 10;
    runtime_many *const a = runtime_many_create(100000);
    EXPECT(offsetof(many, cells_) % 64 == 0 && offsetof(tiles_1, cells_) % 64 == 0);
    EXPECT((uintptr_t)a % 64 == 0 && (runtime_many_bytes(a) - cells) % 64 == 0);
    EXPECT(sizeof(many) - cells < limit && runtime_many_bytes(a) - cells < limit);
    EXPECT_EQ(runtime_many_bytes_for(0) + runtime_many_bytes_for(SIZE_MAX), 0);
    runtime_many_destroy(a);
}

static void a_copy_fits_another_capacity(void) {
    runtime_many *const small = runtime_many_create(65), *const large = runtime_many_create(1000);
    for (uint8_t n = 0; n < 66; n++) runtime_many_add(large, (bytes_6){{n, 0, 0, 0, 0, n}});
    EXPECT(!runtime_many_copy(small, large));
    runtime_many_delete(large, 65);
    EXPECT(runtime_many_copy(small, large) && runtime_many_get(small, 64).at[5] == 64);
    EXPECT_EQ(runtime_many_mismatch(small, large), SPARR_NONE);
    runtime_many_destroy(small);
    runtime_many_destroy(large);
}

static bool number(bytes_1 *b, void *calls) { return b->at[0] = (*(uint8_t *)calls)++, false; }

static void delete_if_calls_once_on_each_item_in_order(void) {
    static tiles_1 a;
    uint8_t calls = 0;
    for (size_t slot = 0; slot < 200; slot += 2) tiles_1_add_at(&a, slot, (bytes_1){{255}});
    EXPECT_EQ(tiles_1_delete_if(&a, number, &calls), 0);
    EXPECT_EQ(calls, 100);
    SPARR_FOREACH_SLOT(tiles_1, &a, slot) EXPECT_EQ(tiles_1_get(&a, slot).at[0], slot / 2);
}

static inline bool widen(long double *out, const bytes_1 *b, const void *unused) {
    *out = b->at[0];
    return (void)unused, true;
}
SPARR_OUTPUT(widen_all, tiles_1, long double, void, widen);
static inline bool to_float(float *out, const bytes_1 *b, const void *unused) {
    *out = b->at[0];
    return (void)unused, true;
}
SPARR_OUTPUT(all_to_float, tiles_1, float, void, to_float);

/* On x86 the number ends in the middle of a cell. Clang got that wrong only in a file whose outputs
 * were of more than one size. */
static void an_output_may_give_long_doubles(void) {
    static tiles_1 a;
    long double out[64] = {0};
    float floats[64] = {0};
    for (uint8_t n = 0; n < 64; n++) tiles_1_add(&a, (bytes_1){{n}});
    EXPECT_EQ(widen_all(&a, out, 64, NULL) + all_to_float(&a, floats, 64, NULL), 128);
    for (int n = 0; n < 64; n++) EXPECT(out[n] == n && floats[n] == (float)n);
}

/* `health` ends in the first byte of the second cell. */
__extension__ typedef struct { uint64_t id : 28, health : 8; } unit;
SPARR_TILES(units, unit, 64);
static inline bool heal(unit *u, const void *unused) {
    u->health = (uint8_t)(u->health + 16);
    return (void)unused, u->health == 0;
}
static inline bool show(uint32_t *out, const unit *u, const void *unused) {
    *out = u->health;
    return (void)unused, true;
}
SPARR_UPDATE(heal_all, units, void, heal);
SPARR_OUTPUT(show_all, units, uint32_t, void, show);

static void a_bit_field_may_cross_from_one_cell_to_the_next(void) {
    static units a;
    uint32_t shown[64] = {0};
    for (uint8_t n = 0; n < 16; n++) {
        unit u = {0, 0}; /* tcc gets any other initialiser of it wrong */
        u.id = n, u.health = (uint8_t)(16 * n);
        units_add(&a, u);
    }
    EXPECT_EQ(heal_all(&a, NULL), 1);
    EXPECT_EQ(show_all(&a, shown, 64, NULL), 15);
    for (size_t slot = 0; slot < 15; slot++) {
        EXPECT_EQ(shown[slot], 16 * (slot + 1));
        EXPECT_EQ(units_get(&a, slot).health, 16 * (slot + 1));
    }
}

/* A hole runs as a copy of an item, and so gets the same verdict. */
static void a_hole_is_never_marked(void) {
    static units a;
    uint64_t marks[1];
    unit dying = {0, 0};
    dying.health = 240;
    for (int n = 0; n < 40; n++) units_add(&a, dying);
    heal_all_range(&a, 0, 64, NULL, marks);
    EXPECT_EQ(marks[0], (UINT64_C(1) << 40) - 1);
}

SPARR_TILES(numbers, int, 64);
static numbers own_array;

static bool is_seven(int *n, void *ctx) { return (void)ctx, *n == 7; }
static bool updates_again(int *n, void *ctx) {
    return (void)n, numbers_delete_if(&own_array, is_seven, ctx) != 0;
}

static void an_update_within_an_update_is_refused(void) {
    numbers_clear(&own_array);
    numbers_add(&own_array, 7);
    EXPECT_EQ(numbers_delete_if(&own_array, updates_again, NULL), 0);
    EXPECT_MISUSE("one of its own updates");
    EXPECT_EQ(numbers_count(&own_array), 1);
}

static bool sets_slot_1(int *n, const void *ctx) {
    if (*n == 1) numbers_set(&own_array, 1, 5);
    return (void)ctx, false;
}
SPARR_UPDATE(set_slot_1, numbers, void, sets_slot_1);

static void a_set_on_the_current_item_is_kept_or_in_a_range_reported(void) {
    numbers_clear(&own_array);
    numbers_add_many(&own_array, (const int[]){0, 1}, 2);
    set_slot_1(&own_array, NULL);
    EXPECT_EQ(numbers_get(&own_array, 1), 5);
    numbers_set(&own_array, 0, 1);
    set_slot_1_range(&own_array, 0, 64, NULL, NULL);
    numbers_set(&own_array, 0, 0);
    numbers_set(&own_array, 1, 1);
    set_slot_1_range(&own_array, 0, 64, NULL, NULL);
    EXPECT_MISUSE("not with set");
}

void test_tiles(void) {
    RUN(an_update_within_an_update_is_refused);
    RUN(a_set_on_the_current_item_is_kept_or_in_a_range_reported);
    RUN(a_hole_is_never_marked);
    RUN(a_bit_field_may_cross_from_one_cell_to_the_next);
    RUN(an_output_may_give_long_doubles);
    RUN(any_size_keeps_in_step_with_a_bitmap);
    RUN(an_array_works_at_any_multiple_of_8_whatever_its_item_needs);
    RUN(tiles_start_on_a_line_and_cost_about_a_bit_a_slot);
    RUN(a_copy_fits_another_capacity);
    RUN(delete_if_calls_once_on_each_item_in_order);
}
