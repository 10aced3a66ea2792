/* An earlier header left #pragma pack(PACK) on. */
#include <stdint.h>

typedef struct {
    float at[4];
} __attribute__((aligned(32))) vec4;

#ifndef PACK
#define PACK 4
#endif
#define PRAGMA(text) _Pragma(#text)
#define PACK_TO(bytes) PRAGMA(pack(bytes))
PACK_TO(PACK)

#include "sparsearray.h"

#define SPARK_FIELDS(X) \
    X(uint8_t, age)     \
    X(double, mass)     \
    X(float, y)         \
    X(float, dy)
#define MEMBER(type, field) type field;
SPARR_COLUMNS(sparks, SPARK_FIELDS, 1000);
SPARR_BITMAP(bitmap, vec4, 100);
SPARR_SLOT_MAP(slot_map, vec4, 100);
SPARR_CHUNK(chunk, vec4, 100);
SPARR_LINKED_LIST(list, vec4, 101);
SPARR_RUNTIME(runtime, vec4);
SPARR_SWARM(row_swarm, vec4, SPARR_BIRTH_ROWS);

/* The header and the generators must leave the packing as they found it. */
typedef struct {
    SPARK_FIELDS(MEMBER)
} spark;

static inline bool fall(sparks_item *s, const void *ctx) { return (void)ctx, (s->y += s->dy) > 9; }
SPARR_UPDATE(fall_all, sparks, void, fall);

static bool columns_update(sparks *a) {
    for (size_t slot = 0; slot < 640; slot++)
        if (slot < 320 || slot % 3) sparks_add_at(a, slot, (sparks_item){.dy = 1});
    fall_all(a, NULL);
    SPARR_FOREACH_SLOT(sparks, a, slot)
        if (a->col.y[slot] != 1) return false;
    return sparks_check(a);
}

SPARR_TILES(tiles, spark, 1000);
static inline bool sink(spark *s, const void *ctx) { return (void)ctx, (s->mass += s->dy) > 9; }
static inline bool copy_spark(spark *out, const spark *s, const void *ctx) {
    *out = *s;
    return (void)ctx, true;
}
SPARR_UPDATE(sink_all, tiles, void, sink);
SPARR_OUTPUT(copy_all, tiles, spark, void, copy_spark);

static bool tiles_update(void) {
    static tiles a;
    static spark out[640];
    for (size_t slot = 0; slot < 640; slot++)
        if (slot < 320 || slot % 3) tiles_add_at(&a, slot, (spark){.age = 7, .dy = 1});
    sink_all(&a, NULL);
    const size_t count = copy_all(&a, out, 640, NULL);
    for (size_t i = 0; i < count; i++)
        if (out[i].age != 7 || out[i].mass != 1) return false;
    return count == 533 && tiles_check(&a);
}

SPARR_SWARM(tile_swarm, spark, SPARR_PACKED_TILES);
SPARR_UPDATE(sink_swarm, tile_swarm, void, sink);

static bool a_swarm_updates(tile_swarm *a) {
    for (int i = 0; i < 100; i++) tile_swarm_add(a, (spark){.age = 7, .dy = i % 4 ? 1 : 10});
    bool right = sink_swarm(a, NULL) == 25 && tile_swarm_check(a);
    SPARR_FOREACH_VALUE(tile_swarm, a, id, s) right = right && s.age == 7 && s.mass == 1;
    tile_swarm_free(a);
    return right;
}

static bool aligned(const vec4 *volatile item) { return item && (uintptr_t)item % 32 == 0; }

static bool rows_stay_aligned(void) {
    static bitmap a;
    static slot_map b;
    static chunk c;
    static list d;
    runtime *const e = runtime_create(100);
    static row_swarm f;
    const vec4 zeros = {{0}};
    const bool right = e && aligned(bitmap_new(&a)) && aligned(slot_map_new(&b)) &&
                       aligned(chunk_new(&c)) && aligned(list_new(&d)) && aligned(runtime_new(e)) &&
                       row_swarm_add_many(&f, &zeros, 1) &&
                       aligned(row_swarm_ptr(&f, row_swarm_first(&f)));
    chunk_clear(&c);
    runtime_destroy(e);
    row_swarm_free(&f);
    return right;
}

int main(void) {
    static sparks alone;
    static struct {
        int frame;
        sparks all;
        tile_swarm swarm;
    } __attribute__((aligned(4))) game;
    if (sizeof(spark) != 16 + PACK || sizeof(sparks_item) != sizeof(spark)) return 1;
    if (!columns_update(&alone) || !columns_update(&game.all) || !tiles_update()) return 2;
    if (!a_swarm_updates(&game.swarm)) return 4;
    return rows_stay_aligned() ? 0 : 3;
}

#pragma pack()
