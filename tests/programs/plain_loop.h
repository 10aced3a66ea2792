/* Holds kernels to a plain loop. One function, of an update's type, is run as every sort of kernel
 * that an array has. The items, the results and the side effects must be those of the loop. */
#ifndef PLAIN_LOOP_H
#define PLAIN_LOOP_H

#include "keeping_memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 300 };

#define MOTE_FIELDS(X)   \
    X(uint32_t *, score) \
    X(int32_t, number)   \
    X(int32_t, life)     \
    X(float, x)          \
    X(float, mass)
SPARR_COLUMNS(columns, MOTE_FIELDS, MOST);
typedef columns_item mote;

static uint32_t motes_score;

static inline mote mote_with(uint32_t i) {
    const mote m = {&motes_score, (int32_t)i, (int32_t)(i * 7 % 11), (float)(int32_t)i / 7,
                    (float)(int32_t)(i % 3)};
    return m;
}

/* Leaves full blocks, a ragged one and an empty one. */
static inline bool is_left_out(size_t i) { return i >= 64 && i < 256 && (i >= 192 || i % 5 == 0); }
static inline bool leave_out(mote *m, void *ctx) {
    return (void)ctx, is_left_out((size_t)m->number);
}

/* ---- The arrays. name_all() is the one array of each type. name_refill() gives it holes. */
#define THIN_BY_CALLBACK(name, a) name##_delete_if(a, leave_out, NULL)
#define THIN_BY_SLOT(name, a)                  \
    for (size_t slot = 0; slot < MOST; slot++) \
        if (is_left_out(slot)) name##_delete(a, slot)
#define REFILL(name, thin)                                               \
    static inline name *name##_refill(void) {                            \
        name *const a = name##_all();                                    \
        name##_clear(a);                                                 \
        for (uint32_t i = 0; i < MOST; i++) name##_add(a, mote_with(i)); \
        thin(name, a);                                                   \
        return a;                                                        \
    }                                                                    \
    struct name
#define STATIC_ONE(name, thin)             \
    static inline name *name##_all(void) { \
        static name a;                     \
        return &a;                         \
    }                                      \
    REFILL(name, thin)
#define RUNTIME_ONE(name, thin)                   \
    static inline name *name##_all(void) {        \
        static name *a;                           \
        return a ? a : (a = name##_create(MOST)); \
    }                                             \
    REFILL(name, thin)
#define SWARM(name, kind)          \
    SPARR_SWARM(name, mote, kind); \
    STATIC_ONE(name, THIN_BY_CALLBACK)
#define FIXED(name, generator)   \
    generator(name, mote, MOST); \
    STATIC_ONE(name, THIN_BY_CALLBACK)

SWARM(stable_rows, SPARR_STABLE_ROWS);
SWARM(packed_tiles, SPARR_PACKED_TILES);
SWARM(stable_tiles, SPARR_STABLE_TILES);
FIXED(bitmap, SPARR_BITMAP);
FIXED(reordering, SPARR_REORDERING);
SPARR_TILES(tiles, mote, MOST);
STATIC_ONE(tiles, THIN_BY_SLOT);
STATIC_ONE(columns, THIN_BY_SLOT);

/* Lists of X(family, name, fn). Kernels take long to optimise, so an optimised build leaves out the
 * arrays that share most of their code with another, unless it has EVERY_KIND. */
#if defined(EVERY_KIND) || !defined(__OPTIMIZE__)
SWARM(packed_rows, SPARR_PACKED_ROWS);
SWARM(birth_rows, SPARR_BIRTH_ROWS);
SWARM(birth_tiles, SPARR_BIRTH_TILES);
FIXED(slot_map, SPARR_SLOT_MAP);
FIXED(list, SPARR_LINKED_LIST);
FIXED(list_bitmap, SPARR_LINKED_LIST_BITMAP);
FIXED(double_list, SPARR_DOUBLE_LINKED_LIST);
FIXED(unordered, SPARR_UNORDERED_LINKED_LIST);
SPARR_CHUNK_SIZED(chunks, mote, MOST, 50);
STATIC_ONE(chunks, THIN_BY_CALLBACK);
SPARR_STATIC_CHUNK_SIZED(static_chunks, mote, MOST, 100);
STATIC_ONE(static_chunks, THIN_BY_CALLBACK);
SPARR_RUNTIME(runtime, mote);
RUNTIME_ONE(runtime, THIN_BY_CALLBACK);
SPARR_RUNTIME_TILES(runtime_tiles, mote);
RUNTIME_ONE(runtime_tiles, THIN_BY_SLOT);
#define SWARM_ROWS(X, fn)     \
    X(SWARM, packed_rows, fn) \
    X(SWARM, birth_rows, fn)  \
    X(SWARM, stable_rows, fn)
#define SWARM_TILES(X, fn)     \
    X(SWARM, packed_tiles, fn) \
    X(SWARM, birth_tiles, fn)  \
    X(SWARM, stable_tiles, fn)
#define ORDERED_FIXED_ROWS(X, fn) \
    X(ORDERED, bitmap, fn)        \
    X(ORDERED, slot_map, fn)      \
    X(ORDERED, runtime, fn)       \
    X(ORDERED, chunks, fn)        \
    X(ORDERED, static_chunks, fn) \
    X(ORDERED, list, fn)          \
    X(ORDERED, list_bitmap, fn)   \
    X(ORDERED, double_list, fn)
#define UNORDERED_FIXED_ROWS(X, fn) \
    X(UNORDERED, reordering, fn)    \
    X(UNORDERED, unordered, fn)
#define FIXED_TILES(X, fn)        \
    X(ORDERED, tiles, fn)         \
    X(ORDERED, runtime_tiles, fn) \
    X(ORDERED, columns, fn)
#else
#define SWARM_ROWS(X, fn) X(SWARM, stable_rows, fn)
#define SWARM_TILES(X, fn)     \
    X(SWARM, packed_tiles, fn) \
    X(SWARM, stable_tiles, fn)
#define ORDERED_FIXED_ROWS(X, fn) X(ORDERED, bitmap, fn)
#define UNORDERED_FIXED_ROWS(X, fn) X(UNORDERED, reordering, fn)
#define FIXED_TILES(X, fn) \
    X(ORDERED, tiles, fn)  \
    X(ORDERED, columns, fn)
#endif
#define ALL_ROWS(X, fn) SWARM_ROWS(X, fn) ORDERED_FIXED_ROWS(X, fn) UNORDERED_FIXED_ROWS(X, fn)
#define ALL_TILES(X, fn) SWARM_TILES(X, fn) FIXED_TILES(X, fn)
#define ALL_ARRAYS(X, fn) ALL_ROWS(X, fn) ALL_TILES(X, fn)

/* For what depends on the function more than on the array */
#ifdef EVERY_KIND
#define SOME_TILES(X, fn) ALL_TILES(X, fn)
#define SOME_ARRAYS(X, fn)                   \
    SWARM_ROWS(X, fn) X(ORDERED, bitmap, fn) \
    ALL_TILES(X, fn)
#else
#define SOME_TILES(X, fn) X(SWARM, packed_tiles, fn)
#define SOME_ARRAYS(X, fn)    \
    X(SWARM, stable_rows, fn) \
    X(SWARM, packed_tiles, fn)
#endif

/* ---- The comparison */
typedef enum { UPDATE, OUTPUT, MARK, SPAWN } kernel_sort;
enum { UNORDERED_SORTS = MARK, ORDERED_SORTS = SPAWN, SWARM_SORTS = SPAWN + 1 };

typedef struct {
    const char *name;
    int sorts;
    size_t (*refill)(mote *items, bool empty); /* these give the array's items */
    size_t (*pack)(mote *items);
    size_t (*run)(kernel_sort, mote *out, const void *ctx);
    bool (*fn)(mote *, const void *ctx);
} trial;

/* A program whose kernels have side effects sets this. It sums up those so far, and undoes them.
 * Unless `in_order`, the next ones must come to the same in any order. */
static uint64_t (*effects_taker)(bool in_order);
static inline uint64_t take_effects(bool in_order) {
    return effects_taker ? effects_taker(in_order) : 0;
}

typedef struct {
    mote items[MOST];
    size_t count, result;
    uint64_t effects;
} outcome;

static inline void run_a_plain_loop(const trial *t, kernel_sort sort, const void *ctx, outcome *o) {
    const size_t count = sort == SPAWN ? MOST - 3 : o->count;
    o->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        mote m = sort == SPAWN ? mote_with(i) : o->items[i];
        if (!t->fn(&m, ctx) || sort == SPAWN) o->items[o->count++] = m;
    }
    o->result = sort == UPDATE || sort == MARK ? count - o->count : o->count;
}

static inline int by_number(const void *a, const void *b) {
    return ((const mote *)a)->number - ((const mote *)b)->number;
}

static inline void expect_a_plain_loop(trial t, const void *ctx) {
    static const char *const names[] = {"update", "output", "marking", "spawn"};
    static outcome wanted, got;
    const bool in_order = t.sorts != UNORDERED_SORTS;
    for (kernel_sort sort = UPDATE; (int)sort < t.sorts; sort++) {
        snprintf(context, sizeof context, "%s, %s", t.name, names[sort]);
        wanted.count = t.refill(wanted.items, sort == SPAWN);
        take_effects(in_order);
        run_a_plain_loop(&t, sort, ctx, &wanted);
        wanted.effects = take_effects(in_order);
        got.result = t.run(sort, got.items, ctx);
        got.effects = take_effects(in_order);
        got.count = sort == OUTPUT ? got.result : t.pack(got.items);

        EXPECT_EQ(got.effects, wanted.effects);
        EXPECT_EQ(got.result, wanted.result);
        EXPECT_EQ(got.count, wanted.count);
        qsort(got.items, got.count, sizeof(mote), by_number);
        qsort(wanted.items, got.count, sizeof(mote), by_number);
        for (size_t i = 0; i < got.count; i++) {
            const mote a = got.items[i], b = wanted.items[i];
            EXPECT(a.number == b.number && a.life == b.life && a.x == b.x && a.mass == b.mass);
        }
    }
    t.refill(got.items, true);
}

/* ---- The kernels */
#define KERNELS_OF_UNORDERED(name, f, fn)                                         \
    static size_t f##_other(name *a, kernel_sort sort, const fn##_context *ctx) { \
        return (void)a, (void)sort, (void)ctx, 0;                                 \
    }
#define KERNELS_OF_ORDERED(name, f, fn)                                           \
    static size_t f##_other(name *a, kernel_sort sort, const fn##_context *ctx) { \
        uint64_t marks[SPARR_MARK_WORDS(MOST)] = {0};                             \
        f##_range(a, 0, 128, ctx, marks);                                         \
        f##_range(a, 128, MOST, ctx, marks);                                      \
        return (void)sort, name##_delete_marked(a, marks);                        \
    }
#define KERNELS_OF_SWARM(name, f, fn)                                             \
    SPARR_SPAWN(f##_spawn, name, fn##_context, fn##_born);                        \
    static size_t f##_other(name *a, kernel_sort sort, const fn##_context *ctx) { \
        if (sort == SPAWN) return f##_spawn(a, MOST - 3, ctx);                    \
        for (size_t part = 0; part < 3; part++) f##_mark(a, ctx, part, 3);        \
        return name##_delete_marked(a, NULL, NULL);                               \
    }

#define DEFINE_TRIAL(family, name, fn)                                                         \
    SPARR_UPDATE(name##_##fn, name, fn##_context, fn);                                         \
    SPARR_OUTPUT(name##_##fn##_output, name, mote, fn##_context, fn##_shown);                  \
    KERNELS_OF_##family(name, name##_##fn, fn) static size_t name##_##fn##_pack(mote *items) { \
        return name##_pack(name##_all(), items, MOST);                                         \
    }                                                                                          \
    static size_t name##_##fn##_refill(mote *items, bool empty) {                              \
        name *const a = name##_refill();                                                       \
        if (empty) name##_clear(a);                                                            \
        return name##_##fn##_pack(items);                                                      \
    }                                                                                          \
    static size_t name##_##fn##_run(kernel_sort sort, mote *out, const void *ctx) {            \
        if (sort == UPDATE) return name##_##fn(name##_all(), ctx);                             \
        if (sort == OUTPUT) return name##_##fn##_output(name##_all(), out, MOST, ctx);         \
        return name##_##fn##_other(name##_all(), sort, ctx);                                   \
    }
#define RUN_TRIAL(family, name, fn)                                                     \
    expect_a_plain_loop((trial){#fn " on " #name, family##_SORTS, name##_##fn##_refill, \
                                name##_##fn##_pack, name##_##fn##_run, fn##_plainly},   \
                        ctx);

/* Given bool fn(mote *, const C *) and a list of arrays, it defines void try_fn(const C *). */
#define TRIALS(fn, C, arrays)                                                             \
    typedef C fn##_context;                                                               \
    static bool fn##_plainly(mote *m, const void *ctx) { return fn(m, ctx); }             \
    static inline bool fn##_shown(mote *out, const mote *m, const C *ctx) {               \
        *out = *m;                                                                        \
        return !fn(out, ctx);                                                             \
    }                                                                                     \
    static inline void fn##_born(mote *m, uint32_t i, const C *ctx) {                     \
        *m = mote_with(i);                                                                \
        fn(m, ctx);                                                                       \
    }                                                                                     \
    arrays(DEFINE_TRIAL, fn) static void try_##fn(const C *ctx) { arrays(RUN_TRIAL, fn) } \
    struct fn##_trials

#endif
