/* Holes may hold bytes that were never written. For MemorySanitizer and valgrind, which must stay
 * silent: nothing that the library does with a hole may reach a branch or a result. */
#include "sparsearray.h"

#include <stdlib.h>

enum { SLOTS = 65 * 64 };

#define FLOAT_FIELDS(X) \
    X(float, y)         \
    X(float, life)
#define MIXED_FIELDS(X) \
    X(uint8_t, age)     \
    X(int16_t, spin)    \
    X(int32_t, life)    \
    X(int64_t, distance)
/* NOLINTBEGIN(clang-analyzer-core.uninitialized.Assign): storing such bytes is the test. */
SPARR_COLUMNS(floats, FLOAT_FIELDS, SLOTS);
SPARR_COLUMNS(mixed, MIXED_FIELDS, SLOTS);
/* NOLINTEND(clang-analyzer-core.uninitialized.Assign) */

static inline bool floats_step(floats_item *row, const void *ctx) {
    row->y += 2;
    return (void)ctx, --row->life <= 0;
}

/* It divides, so it stays scalar. */
static inline bool mixed_step(mixed_item *row, const void *ctx) {
    row->distance += 100 / (row->spin + ++row->age);
    return (void)ctx, --row->life <= 0;
}

/* Its padding is never written either. */
typedef struct {
    uint8_t age;
    float y;
    int16_t life;
} padded;
SPARR_RUNTIME_TILES(tiles, padded);

static inline bool padded_step(padded *p, const void *ctx) {
    p->y += (float)++p->age;
    return (void)ctx, --p->life <= 0;
}
static inline bool padded_height(float *y, const padded *p, const void *ctx) {
    *y = p->y;
    return (void)ctx, true;
}
SPARR_UPDATE(tiles_step, tiles, void, padded_step);
SPARR_OUTPUT(tiles_heights, tiles, float, void, padded_height);

static void *unwritten(size_t size) {
    void *volatile const memory = malloc(size);
    if (!memory) abort();
    return memory;
}

/* Fills every slot with unwritten bytes, and then leaves `block` good items in each block. Returns
 * whether two frames kill them all, with a copy, a hash and a pack in between. */
#define SURVIVES(name)                                                                         \
    SPARR_UPDATE(name##_update, name, void, name##_step);                                      \
    static bool name##_survives(void) {                                                        \
        static name a, b;                                                                      \
        static name##_item packed[SLOTS];                                                      \
        name##_item *const junk = unwritten(SLOTS * sizeof *junk);                             \
        name##_add_many(&a, junk, SLOTS);                                                      \
        name##_clear(&a);                                                                      \
        free(junk);                                                                            \
        for (size_t slot = 0; slot < SLOTS; slot++)                                            \
            if (slot * 37 % 64 < slot / 64) name##_add_at(&a, slot, (name##_item){.life = 2}); \
        const size_t count = name##_count(&a);                                                 \
        return name##_copy(&b, &a) && name##_hash(&a) == name##_hash(&b) &&                    \
               name##_update(&b, NULL) == 0 && name##_pack(&b, packed, SLOTS) == count &&      \
               name##_hash(&b) && name##_mismatch(&a, &b) == 64 &&                             \
               name##_update(&b, NULL) == count;                                               \
    }
SURVIVES(floats)
SURVIVES(mixed)

static bool tiles_survive(void) {
    tiles *const a = tiles_create(SLOTS), *const b = tiles_create(SLOTS);
    padded *const item = unwritten(sizeof *item);
    float *const heights = unwritten(SLOTS * sizeof *heights);
    if (!a || !b) abort();
#ifndef __clang__
    /* GCC adds to a byte within its cell, and valgrind takes all of such a sum to be undefined. */
    __builtin_memset(item, 0, sizeof *item);
#endif
    item->age = 0, item->y = 1, item->life = 2;
    for (size_t slot = 0; slot < SLOTS; slot++)
        if (slot * 37 % 64 < slot / 64) tiles_add_at(a, slot, *item);
    const size_t count = tiles_count(a);
    bool right = tiles_copy(b, a) && tiles_step(b, NULL) == 0 &&
                 tiles_heights(b, heights, SLOTS, NULL) == count;
    for (size_t i = 0; right && i < count; i++) right = heights[i] == 2;
    right = right && tiles_step(b, NULL) == count;
    tiles_destroy(a), tiles_destroy(b), free(item), free(heights);
    return right;
}

/* A new swarm's holes are unwritten, and so is what it keeps for a copy's spare indices. Every
 * third item is deleted, and is unwritten too. */
#define SWARM_SURVIVES(name, kind)                                                                 \
    SPARR_SWARM(name, float, kind);                                                                \
    SPARR_UPDATE(name##_step, name, void, fades);                                                  \
    SPARR_OUTPUT(name##_show, name, float, void, shows);                                           \
    static bool name##_survives(void) {                                                            \
        static name a, b;                                                                          \
        name##_id ids[105], *next = ids;                                                           \
        float *const lives = unwritten(sizeof(float[105]));                                        \
        for (int i = 0; i < 105; i++)                                                              \
            if (i % 3) lives[i] = i == 1 ? 1 : 3;                                                  \
        name##_add_many(&a, lives, 105);                                                           \
        SPARR_FOREACH_ID(name, &a, id) *next++ = id;                                               \
        for (int i = 0; i < 105; i += 3) name##_delete(&a, ids[i]);                                \
        const bool right = name##_step(&a, NULL) == 1 && name##_copy(&b, &a) &&                    \
                           name##_hash(&a) == name##_hash(&b) && !name##_live(&b, ids[1]) &&       \
                           name##_step(&b, NULL) == 0 && name##_show(&b, lives, 72, NULL) == 69 && \
                           lives[68] == 1;                                                         \
        name##_free(&a), name##_free(&b), free(lives);                                             \
        return right;                                                                              \
    }
static inline bool fades(float *life, const void *ctx) { return (void)ctx, --*life <= 0; }
static inline bool shows(float *out, const float *life, const void *ctx) {
    return (void)ctx, *out = *life, true;
}
SWARM_SURVIVES(packed_tiles, SPARR_PACKED_TILES)
SWARM_SURVIVES(stable_tiles, SPARR_STABLE_TILES)
SWARM_SURVIVES(birth_rows, SPARR_BIRTH_ROWS)
SWARM_SURVIVES(birth_tiles, SPARR_BIRTH_TILES)

int main(void) {
    return !(floats_survives() && mixed_survives() && tiles_survive() && packed_tiles_survives() &&
             birth_tiles_survives() && stable_tiles_survives() && birth_rows_survives());
}
