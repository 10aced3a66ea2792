/* TileSA: a bitmap and tiles, at BitmapSA's costs. Its kernels run in SIMD on the user's own
 * struct. */
#pragma once

#include "api/families.h"
#include "kernel/tile_lanes.h"
#include "storage/buffer.h"

/* Declares the type `name`, an array of N items of type T, which is empty when all zero bytes. Its
 * items are named by slot. It asks for no more alignment than its words do, so it works wherever
 * calloc or `new` puts it. */
#define SPARR_TILES(name, T, N)                                                                   \
    SPARR_BEGIN_(name, T);                                                                        \
    SPARR_CAPACITY_(name, N);                                                                     \
    struct name {                                                                                 \
        SPARR_BITMAP_MEMBERS_(name);                                                              \
        uint8_t stamps_[SPARR_PADDED_STAMPS_(name##_capacity_)];                                  \
        const sparr_visit_ *visits_;                                                              \
        uint32_t cells_[SPARR_WORDS_(name##_capacity_) * 64 * SPARR_CELLS_(sizeof(name##_item))]; \
    };                                                                                            \
    SPARR_FIXED_BITMAP_(name)                                                                     \
    SPARR_TILES_AT_(name, offsetof(name, cells_), sizeof *a_)                                     \
    SPARR_END_(name)

/* TileSA with a capacity that is given to name_create or name_init. */
#define SPARR_RUNTIME_TILES(name, T)                                                          \
    SPARR_BEGIN_(name, T);                                                                    \
    SPARR_DEFINE_BUFFER_(name, tiles, sparr_tiles_layout_(sizeof(name##_item)))               \
    SPARR_TILES_AT_(name, SPARR_BUFFER_->items_offset, name##_bytes_for(name##_capacity(a_))) \
    SPARR_END_(name)

/* One stamp for each tile, and as many more as make the tiles start at a multiple of 64 bytes. */
#define SPARR_BESIDE_STAMPS_(capacity) \
    (sizeof(sparr_bitmap_head_) + SPARR_BITMAP_WORDS_(capacity) * sizeof(uint64_t) + sizeof(void *))
#define SPARR_PADDED_STAMPS_(capacity)                                          \
    ((SPARR_BESIDE_STAMPS_(capacity) + SPARR_WORDS_(capacity) + 63) / 64 * 64 - \
     SPARR_BESIDE_STAMPS_(capacity))

/* The tiles start `offset` bytes into the array. Before them is the list of visits, and before that
 * are the stamps in reverse order, so that finding one needs no capacity. Threads that run ranges
 * cannot share the list, so only the stamp tells of their visits. */
#define SPARR_TILES_AT_(name, offset, bytes_held)                                                \
    SPARR_PLACE_(name, sparr_tiles_place_(a_, offset, slot_, sizeof(name##_item)))               \
    SPARR_INLINE_ const sparr_visit_ **name##_visits_(const name *a_, size_t slot_) {            \
        return (void)slot_, (const sparr_visit_ **)name##_place_(a_, 0) - 1;                     \
    }                                                                                            \
    SPARR_INLINE_ uint8_t *name##_stamp_(const name *a_, size_t slot_) {                         \
        return (uint8_t *)name##_place_(a_, 0) - sizeof(void *) - 1 - slot_ / 64;                \
    }                                                                                            \
    SPARR_INLINE_ void name##_written_(name *a_, size_t slot_) {                                 \
        sparr_tile_written_(name##_stamp_(a_, slot_));                                           \
    }                                                                                            \
    SPARR_INLINE_ void *name##_visited_(const name *a_, size_t slot_, bool to_write_) {          \
        void *const copy_ = sparr_visited_copy_(*name##_visits_(a_, slot_), slot_);              \
        if (to_write_ && !copy_)                                                                 \
            sparr_check_unvisited_(*name##_stamp_(a_, slot_) != SPARR_VISITED_ + slot_ % 64);    \
        return copy_;                                                                            \
    }                                                                                            \
    SPARR_INLINE_ bool name##_is_idle_(const name *a_) { return !*name##_visits_(a_, 0); }       \
    SPARR_DEFINE_TILE_LANES_(name, SPARR_HOLES_ANYWHERE_)                                        \
    SPARR_BITMAP_LANES_(name, sparr_tiles_, 256 * SPARR_CELLS_(sizeof(name##_item)), bytes_held) \
    SPARR_DEFINE_DELETE_IF_(name)
