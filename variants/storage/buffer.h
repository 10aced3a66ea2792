/* A buffer is the memory of an array whose capacity is chosen at run time. It holds what a fixed
 * array has as members of its struct, and finds each part by its offset, so it needs no pointers:
 *
 *     header | the bitmap's words | generations, if any | notes, if any | items */
#pragma once

#include "../base/alloc.h"
#include "../slots/bitmap.h"
#include "../slots/generations.h"

/* The header. */
typedef struct {
    sparr_bitmap_head_ head;
    size_t capacity, items_offset;
} sparr_buffer_;

/* What a generator says about its buffers. */
typedef struct {
    size_t item_size, item_align;
    size_t slot_multiple;    /* the items have room for a multiple of this many slots */
    size_t best_align;       /* of the items within the buffer, and of a buffer that we allocate */
    bool generations, notes; /* tiles keep a byte for each block, and a list of visits */
} sparr_layout_;

SPARR_INLINE_ sparr_layout_ sparr_rows_layout_(size_t item_size, size_t item_align,
                                               bool generations) {
    const sparr_layout_ layout = {item_size, item_align, 1, item_align, generations, false};
    return layout;
}

/* Tiles start on a cache line if the buffer does, but need not. */
SPARR_INLINE_ sparr_layout_ sparr_tiles_layout_(size_t item_size) {
    const sparr_layout_ layout = {sparr_round_up_(item_size, 4), 1, 64, 64, false, true};
    return layout;
}

/* Raises an alignment to that of the bitmap's words. */
SPARR_INLINE_ size_t sparr_buffer_align_(size_t align) {
    typedef struct {
        char before;
        uint64_t word;
    } probe;
    return sparr_max_(align, sizeof(probe) - sizeof(uint64_t));
}

SPARR_INLINE_ size_t sparr_buffer_generations_offset_(size_t capacity) {
    return sizeof(sparr_buffer_) + SPARR_BITMAP_WORDS_(capacity) * sizeof(uint64_t);
}

SPARR_INLINE_ size_t sparr_buffer_items_offset_(sparr_layout_ layout, size_t capacity) {
    const size_t generations =
        layout.generations ? sizeof(sparr_generations_head_) + capacity * sizeof(uint32_t) : 0;
    return sparr_round_up_(sparr_buffer_generations_offset_(capacity) + generations +
                               (layout.notes ? SPARR_WORDS_(capacity) + sizeof(void *) : 0),
                           layout.best_align);
}

/* Gives 0 when there can be no such buffer. No object may be larger than PTRDIFF_MAX, which is half
 * of what a size_t holds, so the sum cannot overflow once the slots alone are known to fit. */
SPARR_FN_ size_t sparr_buffer_bytes_(sparr_layout_ layout, size_t capacity) {
    const size_t slot_size = layout.item_size + (layout.generations ? sizeof(uint32_t) : 0);
    if (capacity == 0 || capacity > SPARR_MAX_CAPACITY_) return 0;
    const size_t room = sparr_round_up_(capacity, layout.slot_multiple);
    if (room > (size_t)PTRDIFF_MAX / slot_size) return 0;
    const size_t size =
        sparr_round_up_(sparr_buffer_items_offset_(layout, capacity) + room * layout.item_size,
                        sparr_buffer_align_(layout.best_align));
    return size <= (size_t)PTRDIFF_MAX ? size : 0;
}

SPARR_FN_ void *sparr_buffer_init_(sparr_layout_ layout, void *memory, size_t size,
                                   size_t capacity) {
    const size_t needed = sparr_buffer_bytes_(layout, capacity);
    if (!memory || needed == 0 || size < needed ||
        (uintptr_t)memory % sparr_buffer_align_(layout.item_align) != 0)
        return NULL;
    const size_t items_offset = sparr_buffer_items_offset_(layout, capacity);
    sparr_buffer_ *const buffer = (sparr_buffer_ *)memory;
    sparr_poison_(memory, needed, false);
    SPARR_MEMSET_(memory, 0, items_offset);
    buffer->capacity = capacity;
    buffer->items_offset = items_offset;
    return buffer;
}

SPARR_FN_ void *sparr_buffer_create_(sparr_layout_ layout, size_t capacity) {
    const size_t size = sparr_buffer_bytes_(layout, capacity);
    if (size == 0) return NULL;
    return sparr_buffer_init_(layout, sparr_alloc_(size, sparr_buffer_align_(layout.best_align)),
                              size, capacity);
}

SPARR_FN_ void sparr_buffer_destroy_(sparr_layout_ layout, sparr_buffer_ *buffer) {
    if (buffer)
        sparr_free_(buffer, sparr_buffer_bytes_(layout, buffer->capacity),
                    sparr_buffer_align_(layout.best_align));
}

/* A buffer's parts. */

SPARR_INLINE_ void *sparr_buffer_at_(sparr_buffer_ *buffer, size_t offset) {
    return (unsigned char *)buffer + offset;
}

SPARR_INLINE_ sparr_bitmap_ sparr_buffer_bitmap_(sparr_buffer_ *buffer) {
    return sparr_bitmap_of_(&buffer->head, (uint64_t *)sparr_buffer_at_(buffer, sizeof *buffer),
                            buffer->capacity);
}

SPARR_INLINE_ sparr_generations_ sparr_buffer_generations_(sparr_buffer_ *buffer) {
    const size_t offset = sparr_buffer_generations_offset_(buffer->capacity);
    sparr_generations_head_ *const head =
        (sparr_generations_head_ *)sparr_buffer_at_(buffer, offset);
    return sparr_generations_of_((uint32_t *)sparr_buffer_at_(buffer, offset + sizeof *head), head);
}

SPARR_INLINE_ void *sparr_buffer_items_(sparr_buffer_ *buffer) {
    return sparr_buffer_at_(buffer, buffer->items_offset);
}

/* The array `a_` as a buffer. */
#define SPARR_BUFFER_ ((sparr_buffer_ *)a_)

/* Defines the functions that make and free an array in a buffer, and gives it the buffer's bitmap.
 * Its struct stays incomplete, so that declaring a variable of it fails to compile. The debuggers'
 * printers know it by the name of the enum, which reaches the debug information because a function
 * mentions it. */
#define SPARR_DEFINE_BUFFER_(name, storage, layout)                                               \
    enum name##_is_a_buffer_of_##storage##_{name##_mention_};                                     \
    SPARR_PART_(name, sparr_bitmap_, slots_,                                                      \
                ((void)name##_mention_, sparr_buffer_bitmap_(SPARR_BUFFER_)))                     \
    /* The size of a buffer, or 0 if there can be none of that capacity. */                       \
    SPARR_FN_ size_t name##_bytes_for(size_t capacity_) {                                         \
        return sparr_buffer_bytes_(layout, capacity_);                                            \
    }                                                                                             \
    /* Makes an empty array in your memory. Gives NULL if that has fewer than bytes_for bytes, */ \
    /* or is not aligned for a uint64_t and, in an array of rows, for the item. */                \
    SPARR_FN_ name *name##_init(void *memory_, size_t size_, size_t capacity_) {                  \
        return (name *)sparr_buffer_init_(layout, memory_, size_, capacity_);                     \
    }                                                                                             \
    /* Makes an empty array on the heap, or gives NULL. */                                        \
    SPARR_FN_ name *name##_create(size_t capacity_) {                                             \
        return (name *)sparr_buffer_create_(layout, capacity_);                                   \
    }                                                                                             \
    /* Frees what create made. NULL does nothing. */                                              \
    SPARR_FN_ void name##_destroy(name *a_) { sparr_buffer_destroy_(layout, SPARR_BUFFER_); }
