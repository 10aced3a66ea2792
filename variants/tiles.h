/* TileSA: a bitmap and tiles, at BitmapSA's costs. Its kernels run in SIMD on the user's own
 * struct. */
#pragma once

#include "api/families.h"
#include "kernel/on_tiles.h"
#include "storage/buffer.h"

/* Declares the type `name`, an array of N items of type T, which is empty when all zero bytes. Its
 * items are named by slot. It asks for no more alignment than its words do, so it works wherever
 * calloc or `new` puts it. */
#define SPARR_TILES(name, T, N)                                                                   \
    SPARR_BEGIN_(name, T);                                                                        \
    SPARR_CAPACITY_(name, N);                                                                     \
    struct name {                                                                                 \
        SPARR_BITMAP_MEMBERS_(name);                                                              \
        uint8_t notes_[SPARR_PADDED_NOTES_(name##_capacity_)];                                    \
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

/* One note for each tile, and as many more as make the tiles start at a multiple of 64. */
#define SPARR_BESIDE_NOTES_(capacity) \
    (sizeof(sparr_bitmap_head_) + SPARR_BITMAP_WORDS_(capacity) * sizeof(uint64_t) + sizeof(void *))
#define SPARR_PADDED_NOTES_(capacity)                                          \
    ((SPARR_BESIDE_NOTES_(capacity) + SPARR_WORDS_(capacity) + 63) / 64 * 64 - \
     SPARR_BESIDE_NOTES_(capacity))

/* The tiles start `offset` bytes into the array. Before them is the list of visits, and before that
 * are their notes in reverse order, so that finding one needs no capacity. */
#define SPARR_TILES_AT_(name, offset, bytes_held)                                             \
    SPARR_AT_SLOT_(name, void *, place_,                                                      \
                   sparr_tiles_place_(a_, offset, slot_, sizeof(name##_item)))                \
    SPARR_AT_SLOT_(name, const sparr_visit_ **, visits_,                                      \
                   (const sparr_visit_ **)name##_place_(a_, 0) - 1)                           \
    SPARR_AT_SLOT_(name, uint8_t *, note_, (uint8_t *)name##_visits_(a_, 0) - 1 - slot_ / 64) \
    SPARR_DEFINE_ON_TILES_(name, SPARR_HOLES_ANYWHERE_)                                       \
    SPARR_BITMAP_VALUES_(name, sparr_tiles_, bytes_held)                                      \
    SPARR_DEFINE_DELETE_IF_(name)
