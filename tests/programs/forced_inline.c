/* Callbacks that demand to be inlined, in every function that takes one. */
#include "every_generator.h"

#define FORCED static inline __attribute__((always_inline))

FORCED bool ages(mote *m, void *ctx) { return (void)ctx, --m->life == 0; }
FORCED bool fades(shared_columns_item *m, const void *ctx) { return (void)ctx, --m->life == 0; }

#define DELETE_IF(name) \
    size_t delete_from_##name(name *a) { return name##_delete_if(a, ages, NULL); }
#define ORDERED_ROWS(name) \
    DELETE_IF(name)        \
    void mark_in_##name(name *a, uint64_t *marks) { name##_mark_if(a, 0, 64, ages, NULL, marks); }

ORDERED_ROWS(shared_bitmap)
ORDERED_ROWS(shared_slot_map)
ORDERED_ROWS(shared_runtime)
ORDERED_ROWS(shared_chunk)
ORDERED_ROWS(shared_static_chunk)
ORDERED_ROWS(shared_list)
DELETE_IF(shared_unordered)
DELETE_IF(shared_reordering)

FORCED bool wanes(mote *m, const void *ctx) { return (void)ctx, --m->life == 0; }
FORCED bool place(float *x, const mote *m, const void *ctx) { return (void)ctx, *x = m->x, true; }
FORCED bool place_row(float *x, const shared_columns_item *m, const void *ctx) {
    return (void)ctx, *x = m->x, true;
}

/* Their addresses are taken, which the functions that these macros declare must allow. */
#define KERNELS(name, kernel, output)                             \
    SPARR_UPDATE(name##_step, name, void, kernel);                \
    SPARR_OUTPUT(name##_draw, name, float, void, output);         \
    size_t (*name##_stepper)(name *, const void *) = name##_step; \
    size_t (*name##_drawer)(const name *, float *, size_t, const void *) = name##_draw;

DELETE_IF(shared_tiles)
KERNELS(shared_tiles, wanes, place)
KERNELS(shared_bitmap, wanes, place)
KERNELS(shared_unordered, wanes, place)
KERNELS(shared_columns, fades, place_row)

void mark_columns(shared_columns *a, uint64_t *marks) {
    shared_columns_step_range(a, 0, 64, NULL, marks);
}

FORCED float depth(const mote *m, const void *ctx) { return (void)ctx, m->x; }
FORCED void follow(size_t from, size_t to, void *slot) {
    if (*(size_t *)slot == from) *(size_t *)slot = to;
}

size_t sort_tiles(shared_tiles *a, uint64_t *slots, size_t *followed) {
    shared_tiles_compact(a, follow, followed);
    return shared_tiles_sort_slots(a, depth, NULL, slots);
}

FORCED void born(mote *m, uint32_t i, const void *ctx) { (void)ctx, m->life = (int16_t)i; }
FORCED void sum(float *total, const float *x) { *total += *x; }
FORCED bool convert(mote *m, const void *old, size_t size, void *ctx) {
    return (void)ctx, *m = *(const mote *)old, size == sizeof *m;
}

#define SWARM(name, kind)                                                                    \
    SPARR_SWARM(name, mote, kind);                                                           \
    DELETE_IF(name)                                                                          \
    KERNELS(name, wanes, place)                                                              \
    SPARR_SPAWN(name##_spawn, name, void, born);                                             \
    SPARR_REDUCE(name##_sum, name, float, void, place, sum);                                 \
    size_t use_##name(name *a, float *total, const void *image, size_t size) {               \
        name##_step_mark(a, NULL, 0, 1);                                                     \
        return name##_delete_marked(a, ages, NULL) + name##_spawn(a, size, NULL) +           \
               name##_sum(a, total, NULL) + name##_load_with(a, image, size, convert, NULL); \
    }

SWARM(row_swarm, SPARR_BIRTH_ROWS)
SWARM(tile_swarm, SPARR_PACKED_TILES)
