/* Each idiom of idioms.h on packed tiles, beside the same function on a swap-and-pop array. The
 * items are random, and too many for a processor to learn which way each one branches. */
#include "idioms.h"
#include "harness/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 32768, SMOKE_ITEMS = 100 };

static const weather *const volatile unknown_weather = &fair_weather;
static size_t items, frames;
static mote *first_motes;

SPARR_SWARM(mote_swarm, mote, SPARR_PACKED_TILES);
SPARR_SWARM(star_swarm, star, SPARR_PACKED_TILES);
SPARR_SWARM(dart_swarm, dart, SPARR_PACKED_TILES);
SPARR_SWARM(ball_swarm, ball, SPARR_PACKED_TILES);
SPARR_SWARM(streak_swarm, streak, SPARR_PACKED_TILES);

/* Runs one frame on a swarm or an array, and returns how many items it deleted, wrote or added. */
typedef size_t frame_of(void *pool, void *out, const weather *w);
#define ARRAY_FRAME(name)                                                                         \
    static NOINLINE __attribute__((flatten)) size_t name(void *restrict pool, void *restrict out, \
                                                         const weather *restrict w)
#define TILES_FRAME(name, work) \
    static size_t name(void *pool, void *out, const weather *w) { return (void)out, work; }

#define DEFINE_UPDATE(idiom, T)                           \
    SPARR_UPDATE(idiom##_all, T##_swarm, weather, idiom); \
    TILES_FRAME(idiom##_on_tiles, idiom##_all(pool, w))   \
    ARRAY_FRAME(idiom##_on_array) {                       \
        T *const last = (T *)pool + items, *end = last;   \
        for (T *item = pool; item < end;) {               \
            if (RARELY(idiom(item, w)))                   \
                *item = *--end;                           \
            else                                          \
                item++;                                   \
        }                                                 \
        return (void)out, (size_t)(last - end);           \
    }
UPDATES(DEFINE_UPDATE)

#define DEFINE_OUTPUT(idiom, V)                                                \
    SPARR_OUTPUT(idiom##_all, mote_swarm, V, weather, idiom);                  \
    TILES_FRAME(idiom##_on_tiles, idiom##_all(pool, out, items, w))            \
    ARRAY_FRAME(idiom##_on_array) {                                            \
        V *next = out;                                                         \
        for (const mote *item = pool, *end = item + items; item < end; item++) \
            if (idiom(next, item, w)) next++;                                  \
        return (size_t)(next - (V *)out);                                      \
    }
OUTPUTS(DEFINE_OUTPUT)

#define DEFINE_SPAWN(idiom, T)                                                                 \
    SPARR_SPAWN(idiom##_all, T##_swarm, weather, idiom);                                       \
    TILES_FRAME(idiom##_on_tiles, (T##_swarm_clear(pool), idiom##_all(pool, items, w)))        \
    ARRAY_FRAME(idiom##_on_array) {                                                            \
        for (uint32_t i = 0; i < items; i++) idiom(memset((T *)pool + i, 0, sizeof(T)), i, w); \
        return (void)out, items;                                                               \
    }
SPAWNS(DEFINE_SPAWN)

typedef struct idiom idiom;
struct idiom {
    const char *name;
    frame_of *on_tiles, *on_array;
    size_t element_size; /* of an output, or 0 */
    sample (*run)(const idiom *self, bool on_tiles);
};

static int64_t digest(const unsigned char *bytes, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

/* Times the frames, and sums what an output wrote. */
static sample time_frames(const idiom *self, frame_of *frame, void *pool) {
    unsigned char *const out = bench_alloc(items * self->element_size + 1);
    sample s = {.operations = frames * items};
    size_t count = 0;
    const double start = bench_start();
    for (size_t n = 0; n < frames; n++) {
        count = frame(pool, out, unknown_weather);
        s.checks.count += (int64_t)count;
    }
    s.seconds = bench_stop(start);
    for (size_t i = 0; self->element_size && i < count; i++)
        s.checks.sum += digest(out + i * self->element_size, self->element_size);
    free(out);
    return s;
}

#define DEFINE_RUN(T)                                                                \
    static sample T##_run(const idiom *self, bool on_tiles) {                        \
        T *const array = bench_alloc(items * sizeof *array);                         \
        T##_swarm tiles = {0};                                                       \
        for (size_t i = 0; i < items; i++) array[i] = as_##T(first_motes[i]);        \
        if (on_tiles && T##_swarm_add_many(&tiles, array, items) != items)           \
            bench_die("out of memory");                                              \
        sample s = on_tiles ? time_frames(self, self->on_tiles, &tiles)              \
                            : time_frames(self, self->on_array, array);              \
        s.plain_bytes = items * sizeof *array;                                       \
        s.bytes = on_tiles ? T##_swarm_bytes(&tiles) : s.plain_bytes;                \
        T##_swarm_pack(&tiles, array, items);                                        \
        for (size_t i = 0; i < items; i++)                                           \
            s.checks.sum += digest((const unsigned char *)&array[i], sizeof *array); \
        T##_swarm_free(&tiles);                                                      \
        free(array);                                                                 \
        return s;                                                                    \
    }
DEFINE_RUN(mote)
DEFINE_RUN(star)
DEFINE_RUN(ball)
DEFINE_RUN(streak)
DEFINE_RUN(dart)

#define OF_ITEMS(idiom, T) {#idiom, idiom##_on_tiles, idiom##_on_array, 0, T##_run},
#define OF_OUTPUT(idiom, V) {#idiom, idiom##_on_tiles, idiom##_on_array, sizeof(V), mote_run},
static const idiom idioms[] = {UPDATES(OF_ITEMS) OUTPUTS(OF_OUTPUT) SPAWNS(OF_ITEMS)};

static sample measure(const bench_case *self) {
    static sample rights[LENGTH(idioms)];
    const idiom *const which = &idioms[self->id];
    sample *const right = &rights[self->id];
    if (!right->operations) *right = which->run(which, false);
    sample s = which->run(which, !self->who.yardstick);
    if (s.checks.count != right->checks.count || s.checks.sum != right->checks.sum)
        snprintf(s.error, sizeof s.error, "its results differ from those on a packed array");
    return s;
}

/* Each idiom has a place of its own in the sweep, and so a yardstick of its own. */
static void plan(const options *chosen) {
    static const size_t frames_by_size[SIZES] = {2, 20, 100};
    frames = frames_by_size[chosen->size];
    items = chosen->size == SMOKE ? SMOKE_ITEMS : ITEMS;
    weather seeded = fair_weather;
    seeded.seed = (uint32_t)chosen->seed;
    first_motes = bench_alloc(items * sizeof *first_motes);
    scatter_on_array(first_motes, NULL, &seeded);

    for (size_t i = 0; i < LENGTH(idioms); i++) {
        const contender array = {"packed array", "baseline", true, true};
        bench_case planned = {"idioms", (double)i + 1, array, NULL, "", measure, i};
        snprintf(planned.settings, sizeof planned.settings, "capacity %zu, %zu frames, seed %llu",
                 items, frames, (unsigned long long)chosen->seed);
        bench_add(planned);
        planned.who = (contender){idioms[i].name, "library", true, false};
        bench_add(planned);
    }
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
