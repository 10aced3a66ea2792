/* RuntimeSA: BitmapSA with its capacity chosen at run time, at the same costs. One block holds a
 * header, the bitmap's words and the items, which are found by offset and so need no pointers. */
#ifndef SPARR_RUNTIME_H_
#define SPARR_RUNTIME_H_

#include "base/alloc.h"
#include "bitmap.h"

typedef struct {
    sparr_bitmap_head_ head;
    size_t capacity, items_offset;
} sparr_runtime_;

typedef struct {
    char before;
    uint64_t word;
} sparr_word_probe_;

SPARR_INLINE_ size_t sparr_block_align_(size_t item_align) {
    return sparr_max_(item_align, sizeof(sparr_word_probe_) - sizeof(uint64_t));
}

SPARR_INLINE_ sparr_bitmap_ sparr_runtime_view_(sparr_runtime_ *block, size_t item_size) {
    unsigned char *const bytes = (unsigned char *)block;
    return sparr_bitmap_of_(
        &block->head, (uint64_t *)(void *)(bytes + sizeof *block),
        sparr_rows_of_(bytes + block->items_offset, item_size, block->capacity));
}

SPARR_INLINE_ size_t sparr_runtime_items_offset_(size_t capacity, size_t item_align) {
    return sparr_round_up_(
        sizeof(sparr_runtime_) + SPARR_BITMAP_WORDS_(capacity) * sizeof(uint64_t), item_align);
}

/* 0 when there can be no such block. No object may be larger than PTRDIFF_MAX. */
SPARR_FN_ size_t sparr_runtime_bytes_(size_t capacity, size_t item_size, size_t item_align) {
    if (capacity == 0 || capacity > SPARR_MAX_CAPACITY_) return 0;
    const size_t offset = sparr_runtime_items_offset_(capacity, item_align);
    const size_t align = sparr_block_align_(item_align);
    if (capacity > ((size_t)PTRDIFF_MAX - offset - align) / item_size) return 0;
    return sparr_round_up_(offset + capacity * item_size, align);
}

SPARR_FN_ void *sparr_runtime_init_(void *memory, size_t size, size_t capacity, size_t item_size,
                                    size_t item_align) {
    const size_t needed = sparr_runtime_bytes_(capacity, item_size, item_align);
    if (!memory || needed == 0 || size < needed ||
        (uintptr_t)memory % sparr_block_align_(item_align) != 0)
        return NULL;
    const size_t items_offset = sparr_runtime_items_offset_(capacity, item_align);
    sparr_runtime_ *const block = (sparr_runtime_ *)memory;
    sparr_poison_(memory, needed, false);
    SPARR_MEMSET_(memory, 0, items_offset);
    block->capacity = capacity;
    block->items_offset = items_offset;
    return block;
}

SPARR_FN_ void *sparr_runtime_create_(size_t capacity, size_t item_size, size_t item_align) {
    const size_t size = sparr_runtime_bytes_(capacity, item_size, item_align);
    if (size == 0) return NULL;
    return sparr_runtime_init_(sparr_alloc_(size, sparr_block_align_(item_align)), size, capacity,
                               item_size, item_align);
}

/* The struct stays incomplete, so that declaring a variable of it fails to compile. */
#define SPARR_RUNTIME(name, T)                                                                  \
    SPARR_ITEM_(name, T);                                                                       \
    SPARR_VIEW_(name, sparr_bitmap_) {                                                          \
        return sparr_runtime_view_((sparr_runtime_ *)a_, sizeof(name##_item));                  \
    }                                                                                           \
    SPARR_FN_ size_t name##_bytes_for(size_t capacity_) {                                       \
        return sparr_runtime_bytes_(capacity_, sizeof(name##_item), SPARR_ITEM_ALIGN_(name));   \
    }                                                                                           \
    SPARR_FN_ size_t name##_bytes(const name *a_) {                                             \
        return name##_bytes_for(name##_view_(a_).rows.capacity);                                \
    }                                                                                           \
    SPARR_FN_ name *name##_init(void *memory_, size_t size_, size_t capacity_) {                \
        return (name *)sparr_runtime_init_(memory_, size_, capacity_, sizeof(name##_item),      \
                                           SPARR_ITEM_ALIGN_(name));                            \
    }                                                                                           \
    SPARR_FN_ name *name##_create(size_t capacity_) {                                           \
        return (name *)sparr_runtime_create_(capacity_, sizeof(name##_item),                    \
                                             SPARR_ITEM_ALIGN_(name));                          \
    }                                                                                           \
    SPARR_FN_ void name##_destroy(name *a_) {                                                   \
        if (a_) sparr_free_(a_, name##_bytes(a_), sparr_block_align_(SPARR_ITEM_ALIGN_(name))); \
    }                                                                                           \
    SPARR_BITMAP_ARRAY_(name)                                                                   \
    SPARR_END_(name)

#endif /* SPARR_RUNTIME_H_ */
