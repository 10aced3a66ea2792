/* SPARR_UPDATE, SPARR_OUTPUT and SPARR_REDUCE on every fixed array. */
#include "../unit/check.h"
#include "every_generator.h"

typedef struct {
    int16_t step, least;
} timer;

static inline void add_up(int16_t *into, const int16_t *life) { *into = (int16_t)(*into + *life); }

#define DEFINE_TEST(name)                                                                 \
    static inline bool name##_ages(name##_item *m, const timer *c) {                      \
        m->life = (int16_t)(m->life - c->step);                                           \
        return m->life % 3 == 0;                                                          \
    }                                                                                     \
    static inline bool name##_shown(int16_t *out, const name##_item *m, const timer *c) { \
        return (*out = m->life) >= c->least;                                              \
    }                                                                                     \
    SPARR_UPDATE(name##_age_all, name, timer, name##_ages);                               \
    SPARR_OUTPUT(name##_show_all, name, int16_t, timer, name##_shown);                    \
    SPARR_REDUCE(name##_sum_all, name, int16_t, timer, name##_shown, add_up);             \
    static void try_##name(name *a) {                                                     \
        name##_item born[100];                                                            \
        for (int i = 0; i < 100; i++) born[i] = (name##_item){0, (int16_t)(i + 1), 0, 0}; \
        EXPECT_EQ(name##_add_many(a, born, 100), 100);                                    \
        EXPECT_EQ(name##_show_all(a, dirty(), 100, &tick), 91);                           \
        EXPECT(name##_sum_all(a, lives, &tick) == 91 && lives[0] == 5005);                \
        EXPECT_EQ(name##_age_all(a, &tick), 34);                                          \
        expect_lives(name##_show_all(a, dirty(), 100, &tick), 100);                       \
        expect_lives(name##_show_all(a, dirty(), 45, &tick), 45);                         \
        name##_clear(a);                                                                  \
    }

static const timer tick = {1, 10};
static int16_t lives[101];

static int16_t *dirty(void) {
    for (size_t i = 0; i < LENGTH(lives); i++) lives[i] = -1;
    return lives;
}

/* Sixty lives from 10 to 99 are no multiple of 3. */
static void expect_lives(size_t count, size_t max) {
    bool seen[100] = {false};
    EXPECT_EQ(count, max < 60 ? max : 60);
    for (size_t i = 0; i < count; i++) {
        EXPECT(lives[i] >= 10 && lives[i] < 100 && lives[i] % 3 != 0 && !seen[lives[i]]);
        seen[lives[i]] = true;
    }
    for (size_t i = max; i < LENGTH(lives); i++) EXPECT(lives[i] == -1);
}

#define STATIC_ARRAYS(X)         \
    X(shared_bitmap)             \
    X(shared_chunk)              \
    X(shared_small_chunk)        \
    X(shared_static_chunk)       \
    X(shared_small_static_chunk) \
    X(shared_list)               \
    X(shared_list_bitmap)        \
    X(shared_double_list)        \
    X(shared_unordered)          \
    X(shared_reordering)         \
    X(shared_slot_map)           \
    X(shared_tiles)              \
    X(shared_columns)
#define RUNTIME_ARRAYS(X) \
    X(shared_runtime)     \
    X(shared_runtime_map) \
    X(shared_runtime_tiles)
STATIC_ARRAYS(DEFINE_TEST)
RUNTIME_ARRAYS(DEFINE_TEST)

static void typed_kernels_run_on_every_fixed_array(void) {
#define TRY_STATIC(name)  \
    static name a_##name; \
    try_##name(&a_##name);
#define TRY_RUNTIME(name)                      \
    name *const a_##name = name##_create(100); \
    try_##name(a_##name);                      \
    name##_destroy(a_##name);
    STATIC_ARRAYS(TRY_STATIC)
    RUNTIME_ARRAYS(TRY_RUNTIME)
}

int main(void) {
    RUN(typed_kernels_run_on_every_fixed_array);
    return 0;
}
