/* SPARR_REDUCE gives the bits of its definition, on any array and for any type of value. */
#include "../unit/check.h"

#include <string.h>

enum { MOST = 300 };

#define MOTE_FIELDS(X) \
    X(float, x)        \
    X(uint32_t, number)
SPARR_COLUMNS(columns, MOTE_FIELDS, MOST);
typedef columns_item mote;
SPARR_TILES(tiles, mote, MOST);
SPARR_BITMAP(rows, mote, MOST);
SPARR_SWARM(packed, mote, SPARR_PACKED_TILES);
SPARR_SWARM(birth, mote, SPARR_BIRTH_TILES);
SPARR_SWARM(stable, mote, SPARR_STABLE_TILES);

/* Each sort of value has a type, a function that makes one, and one that merges two. */
typedef float sum;
static inline bool sum_of(sum *out, const mote *m, const float *least) {
    return (void)least, *out = m->x, true;
}
static inline void merge_sum(sum *into, const sum *value) { *into += *value; }

typedef struct {
    float x;
    uint32_t number;
} nearest;
static inline bool nearest_of(nearest *out, const mote *m, const float *least) {
    out->x = m->x, out->number = m->number;
    return m->x > *least;
}
static inline void merge_nearest(nearest *into, const nearest *value) {
    if (value->x < into->x) into->x = value->x;
    into->number = into->number * 31 + value->number;
}

/* Its merge writes members that its function leaves unset, and divides by one that is never 0. */
typedef struct {
    double mean;
    uint32_t count;
    uint8_t depth, low;
    uint16_t ratio;
} messy;
static inline bool messy_of(messy *out, const mote *m, const float *least) {
    out->mean = (double)m->x, out->count = 1, out->low = (uint8_t)m->number;
    return m->x > *least;
}
static inline void merge_messy(messy *into, const messy *value) {
    into->ratio = (uint16_t)(into->ratio + 999 / into->count + 99 / value->count);
    into->mean = (into->mean + value->mean) / 2;
    into->count += value->count;
    into->depth++, into->low ^= value->low;
}

/* Only its merge has a side effect, which shows the order of the calls. */
typedef uint32_t traced;
static uint32_t trace;
static inline bool traced_of(traced *out, const mote *m, const float *least) {
    return (void)least, *out = m->number, true;
}
static inline void merge_traced(traced *into, const traced *value) {
    trace = trace * 31 + (*into += *value);
}

#define DEFINE_CHECK(name, R)                                                             \
    SPARR_REDUCE(name##_##R, name, R, float, R##_of, merge_##R);                          \
    static void check_##name##_##R(const name *a, const float *least) {                   \
        static mote items[MOST];                                                          \
        R partials[8], total, value;                                                      \
        size_t kept = 0;                                                                  \
        memset(partials, 7, sizeof partials), memset(&total, 7, sizeof total);            \
        trace = 0;                                                                        \
        for (size_t i = 0, count = name##_pack(a, items, MOST); i < count; i++) {         \
            if (!R##_of(memset(&value, 0, sizeof value), &items[i], least)) continue;     \
            if (kept < 8) partials[kept] = value;                                         \
            if (kept >= 8) merge_##R(&partials[kept % 8], &value);                        \
            kept++;                                                                       \
        }                                                                                 \
        for (size_t i = 1; i < 8 && i < kept; i++) merge_##R(partials, &partials[i]);     \
        const uint32_t wanted_trace = trace;                                              \
        trace = 0;                                                                        \
        EXPECT_EQ(name##_##R(a, &total, least), kept);                                    \
        EXPECT(memcmp((const char *)&total, (const char *)partials, sizeof total) == 0 && \
               trace == wanted_trace);                                                    \
    }

static bool is_unlucky(mote *m, void *percent) { return m->number % 100 < *(uint32_t *)percent; }

#define THIN_BY_CALLBACK(name) name##_delete_if(&a, is_unlucky, &percent)
#define THIN_BY_SLOT(name)             \
    SPARR_FOREACH_SLOT(name, &a, slot) \
        if (name##_get(&a, slot).number % 100 < percent) name##_delete(&a, slot)

#define DEFINE_TEST(name, R, S, thin, empty)                                        \
    DEFINE_CHECK(name, R)                                                           \
    DEFINE_CHECK(name, S)                                                           \
    static void name##_reduce_as_defined(void) {                                    \
        static name a;                                                              \
        uint32_t seed = 1;                                                          \
        for (size_t count = 0; count <= MOST; count += count < 20 ? 1 : 35) {       \
            for (uint32_t percent = 0; percent < 100; percent += 19) {              \
                for (size_t i = 0; i < count; i++) {                                \
                    const float x = sparr_random(&seed);                            \
                    name##_add(&a, (mote){x / 3, (uint32_t)(x * 1e6F)});            \
                }                                                                   \
                thin(name);                                                         \
                for (int step = -1; step < 5; step++) {                             \
                    const float least = (float)step * 0.105F;                       \
                    check_##name##_##R(&a, &least), check_##name##_##S(&a, &least); \
                }                                                                   \
                name##_##empty(&a);                                                 \
            }                                                                       \
        }                                                                           \
    }
DEFINE_TEST(packed, sum, traced, THIN_BY_CALLBACK, free)
DEFINE_TEST(birth, sum, messy, THIN_BY_CALLBACK, free)
DEFINE_TEST(stable, sum, nearest, THIN_BY_CALLBACK, free)
DEFINE_TEST(tiles, messy, nearest, THIN_BY_SLOT, clear)
DEFINE_TEST(columns, sum, nearest, THIN_BY_SLOT, clear)
DEFINE_TEST(rows, traced, messy, THIN_BY_CALLBACK, clear)

int main(void) {
    RUN(packed_reduce_as_defined);
    RUN(birth_reduce_as_defined);
    RUN(stable_reduce_as_defined);
    RUN(tiles_reduce_as_defined);
    RUN(columns_reduce_as_defined);
    RUN(rows_reduce_as_defined);
    return 0;
}
