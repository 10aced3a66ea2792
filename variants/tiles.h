/* TileSA: a bitmap and tiles, at BitmapSA's costs. Its kernels run in SIMD on the user's own
 * struct. */
#ifndef SPARR_TILES_H_
#define SPARR_TILES_H_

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
        sparr_stamp_ stamps_[SPARR_PADDED_STAMPS_(name##_capacity_)];                             \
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
#define SPARR_BEFORE_STAMPS_(capacity) \
    (sizeof(sparr_bitmap_head_) + SPARR_BITMAP_WORDS_(capacity) * sizeof(uint64_t))
#define SPARR_PADDED_STAMPS_(capacity)                                                             \
    (((SPARR_BEFORE_STAMPS_(capacity) + SPARR_WORDS_(capacity) * sizeof(sparr_stamp_) + 63) / 64 * \
          64 -                                                                                     \
      SPARR_BEFORE_STAMPS_(capacity)) /                                                            \
     sizeof(sparr_stamp_))

/* The tiles start `offset` bytes into the array. Their stamps lie just before that, in reverse
 * order, so that finding one needs no capacity. */
#define SPARR_TILES_AT_(name, offset, bytes_held)                                                \
    SPARR_PLACE_(name, sparr_tiles_place_(a_, offset, slot_, sizeof(name##_item)))               \
    SPARR_INLINE_ sparr_stamp_ *name##_stamp_(const name *a_, size_t slot_) {                    \
        return (sparr_stamp_ *)name##_place_(a_, 0) - 1 - slot_ / 64;                            \
    }                                                                                            \
    SPARR_INLINE_ void name##_written_(name *a_, size_t slot_) {                                 \
        sparr_tile_written_(name##_stamp_(a_, slot_));                                           \
    }                                                                                            \
    SPARR_INLINE_ void *name##_visited_(const name *a_, size_t slot_) {                          \
        return sparr_visited_copy_(*name##_stamp_(a_, slot_), slot_);                            \
    }                                                                                            \
    SPARR_DEFINE_TILE_LANES_(name, SPARR_HOLES_ANYWHERE_)                                        \
    SPARR_BITMAP_LANES_(name, sparr_tiles_, 256 * SPARR_CELLS_(sizeof(name##_item)), bytes_held) \
    SPARR_DEFINE_DELETE_IF_(name)

#endif /* SPARR_TILES_H_ */
