/* Holds each idiom of bench/idioms.h to a plain call of its function, byte for byte. KIND is a kind
 * of swarm; without it the items are in a TileSA. Some die in each frame, so that later frames meet
 * holes and tiles that are partly full. */
#include "bench/idioms.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 300, FRAMES = 12 };

/* HALF, which is 0 or 1, keeps every other idiom, so that it compiles sooner. */
#define PLACE(idiom, T) idiom##_place,
enum { UPDATES(PLACE) OUTPUTS(PLACE) SPAWNS(PLACE) };
#ifdef HALF
#define CHOSEN(idiom) (idiom##_place % 2 == HALF)
#else
#define CHOSEN(idiom) true
#endif

#ifdef KIND
#define DECLARE(T) SPARR_SWARM(T##_pool, T, KIND)
#else
#define DECLARE(T) SPARR_TILES(T##_pool, T, ITEMS)
#endif
DECLARE(mote);
DECLARE(star);
DECLARE(ball);
DECLARE(streak);
DECLARE(dart);

static uint8_t rough_land[64 * 64];
static const weather storm = {1,     -9.81F,  -4,      60, {8, 7, 6, 5, 4, 3, 2, 1}, 7, rough_land,
                              hills, trodden, dragged, {3}};
static const weather *const volatile unknown_weather = &storm;
static mote first_motes[ITEMS];
static int failures;

static size_t compared_size;
static int by_bytes(const void *a, const void *b) { return memcmp(a, b, compared_size); }

static void expect_same(const char *idiom, const void *got, size_t count, const void *right,
                        size_t right_count, size_t size) {
    if (count == right_count && memcmp(got, right, count * size) == 0) return;
    printf("%s differs from a plain call, with %zu results for %zu\n", idiom, count, right_count);
    failures++;
}

/* Defines T_try, which runs an update on a pool and on an array. A delete may reorder the pool. */
#define DEFINE_TRIAL(T)                                                                        \
    static T##_pool T##s;                                                                      \
    static void T##_try(const char *idiom, bool (*one)(T *, const weather *),                  \
                        size_t (*all)(T##_pool *, const weather *)) {                          \
        static T right[ITEMS], got[ITEMS];                                                     \
        for (size_t i = 0; i < ITEMS; i++) right[i] = as_##T(first_motes[i]);                  \
        T##_pool_clear(&T##s);                                                                 \
        T##_pool_add_many(&T##s, right, ITEMS);                                                \
        for (size_t frame = 0, count = ITEMS; frame < FRAMES; frame++) {                       \
            const size_t reported = count - all(&T##s, unknown_weather);                       \
            for (size_t i = count; i--;)                                                       \
                if (one(&right[i], unknown_weather)) right[i] = right[--count];                \
            const size_t held = T##_pool_pack(&T##s, got, ITEMS);                              \
            qsort(got, held, compared_size = sizeof(T), by_bytes);                             \
            qsort(right, count, sizeof(T), by_bytes);                                          \
            expect_same(idiom, got, held == count ? reported : held, right, count, sizeof(T)); \
        }                                                                                      \
    }
DEFINE_TRIAL(mote)
DEFINE_TRIAL(star)
DEFINE_TRIAL(ball)
DEFINE_TRIAL(streak)
DEFINE_TRIAL(dart)

#define DEFINE_UPDATE(idiom, T) SPARR_UPDATE(idiom##_all, T##_pool, weather, idiom);
UPDATES(DEFINE_UPDATE)

#define DEFINE_OUTPUT(idiom, V)                                                          \
    SPARR_OUTPUT(idiom##_all, mote_pool, V, weather, idiom);                             \
    static void idiom##_try(const mote *items, size_t count) {                           \
        static V right[ITEMS], got[ITEMS];                                               \
        bool (*const volatile one)(V *, const mote *, const weather *) = idiom;          \
        size_t kept = 0;                                                                 \
        for (size_t i = 0; i < count; i++) kept += one(&right[kept], &items[i], &storm); \
        const size_t written = idiom##_all(&motes, got, ITEMS, unknown_weather);         \
        expect_same(#idiom, got, written, right, kept, sizeof(V));                       \
    }
OUTPUTS(DEFINE_OUTPUT)

static bool ages(mote *m, void *unused) { return (void)unused, (m->life -= 1) <= 0; }

static void outputs_match_a_plain_call_as_the_pool_thins(void) {
    static mote items[ITEMS];
    mote_pool_clear(&motes);
    mote_pool_add_many(&motes, first_motes, ITEMS);
    while (mote_pool_count(&motes)) {
        const size_t count = mote_pool_pack(&motes, items, ITEMS);
#define TRY_OUTPUT(idiom, V) \
    if (CHOSEN(idiom)) idiom##_try(items, count);
        OUTPUTS(TRY_OUTPUT)
        mote_pool_delete_if(&motes, ages, NULL);
    }
}

#ifdef KIND
SPARR_SPAWN(scatter_all, mote_pool, weather, scatter);

static void a_spawn_matches_a_plain_call(void) {
    static mote got[ITEMS];
    mote_pool_clear(&motes);
    const size_t added = scatter_all(&motes, ITEMS, unknown_weather);
    mote_pool_pack(&motes, got, ITEMS);
    expect_same("scatter", got, added, first_motes, ITEMS, sizeof *got);
}
#endif

int main(void) {
    for (size_t i = 0; i < sizeof rough_land; i += 11) rough_land[i] = 1;
    for (uint32_t i = 0; i < ITEMS; i++) scatter(&first_motes[i], i, unknown_weather);

#define TRY_UPDATE(idiom, T) \
    if (CHOSEN(idiom)) T##_try(#idiom, idiom, idiom##_all);
    UPDATES(TRY_UPDATE)
    outputs_match_a_plain_call_as_the_pool_thins();
#ifdef KIND
    if (CHOSEN(scatter)) a_spawn_matches_a_plain_call();
#endif
    return failures != 0;
}
