/* BitmapSA and its relatives: a bitmap and rows. An item keeps its address, the lowest hole fills
 * first, and a loop's cost follows the live items. Their functions are declared, each with its
 * contract, in api/: those on one item, such as name##_add, in items.h; those on many in bulk.h;
 * marks in passes.h; and SPARR_FOREACH in loops.h. kernel/plain.h has delete_if. */
#pragma once

#include "api/families.h"
#include "api/handles.h"
#include "storage/buffer.h"

/* BitmapSA: declares the type `name`, an array of N items of type T, which is empty when all zero
 * bytes. */
#define SPARR_BITMAP(name, T, N)              \
    SPARR_BEGIN_(name, T);                    \
    SPARR_CAPACITY_(name, N);                 \
    struct name {                             \
        SPARR_BITMAP_MEMBERS_(name);          \
        name##_item items_[name##_capacity_]; \
    };                                        \
    SPARR_FIXED_BITMAP_(name)                 \
    SPARR_ROWS_AT_(name, a_->items_)          \
    SPARR_NO_GENERATIONS_(name)               \
    SPARR_BITMAP_ROWS_(name, sizeof *a_)      \
    SPARR_END_(name)

/* SlotMapSA: BitmapSA with handles, for 4 more bytes a slot. */
#define SPARR_SLOT_MAP(name, T, N)                                                      \
    SPARR_BEGIN_(name, T);                                                              \
    SPARR_CAPACITY_(name, N);                                                           \
    struct name {                                                                       \
        SPARR_BITMAP_MEMBERS_(name);                                                    \
        sparr_generations_head_ generations_head_;                                      \
        name##_item items_[name##_capacity_];                                           \
        uint32_t generations_[name##_capacity_];                                        \
    };                                                                                  \
    SPARR_FIXED_BITMAP_(name)                                                           \
    SPARR_ROWS_AT_(name, a_->items_)                                                    \
    SPARR_GENERATIONS_(name, true,                                                      \
                       sparr_generations_of_(a_->generations_, &a_->generations_head_)) \
    SPARR_BITMAP_ROWS_(name, sizeof *a_)                                                \
    SPARR_DEFINE_HANDLES_(name)                                                         \
    SPARR_END_(name)

/* RuntimeSA: BitmapSA with a capacity that is given to name_create or name_init. */
#define SPARR_RUNTIME(name, T)  \
    SPARR_BEGIN_(name, T);      \
    SPARR_NO_GENERATIONS_(name) \
    SPARR_RUNTIME_ROWS_(name)   \
    SPARR_END_(name)

/* RuntimeSA with handles. */
#define SPARR_RUNTIME_SLOT_MAP(name, T)                                      \
    SPARR_BEGIN_(name, T);                                                   \
    SPARR_GENERATIONS_(name, true, sparr_buffer_generations_(SPARR_BUFFER_)) \
    SPARR_RUNTIME_ROWS_(name)                                                \
    SPARR_DEFINE_HANDLES_(name)                                              \
    SPARR_END_(name)

#define SPARR_RUNTIME_ROWS_(name)                                                               \
    SPARR_DEFINE_BUFFER_(                                                                       \
        name, rows,                                                                             \
        sparr_rows_layout_(sizeof(name##_item), SPARR_ITEM_ALIGN_(name), name##_generational_)) \
    SPARR_ROWS_AT_(name, sparr_buffer_items_(SPARR_BUFFER_))                                    \
    SPARR_BITMAP_ROWS_(name, name##_bytes_for(name##_capacity(a_)))
