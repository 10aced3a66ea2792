/* The storage of an array says where the bytes of a slot's item are, and knows nothing of which
 * slots are live. A SPARR_USE_ macro for a storage defines the primitives in the table below, and
 * these:
 *
 *     name##_store_(a, slot, item)   copies one item in
 *     name##_scratch_                is a type with room for what peek_ may gather
 *
 * The slots [first, first + count) that read_, write_ and transfer_ are given never cross the edge
 * of a heap chunk. */
#ifndef SPARR_STORAGE_STORAGE_H_
#define SPARR_STORAGE_STORAGE_H_

#include "../base/parts.h"

typedef struct {
    /* Gives an item's bytes, gathered into `scratch` if they do not lie together. */
    const void *(*peek_)(const void *array, size_t slot, void *scratch);
    /* Says whether two arrays have the same bytes in a slot. */
    bool (*same_)(const void *a, const void *b, size_t slot);
    /* These copy items to and from a plain C array. */
    void (*read_)(const void *array, size_t first, size_t count, void *items);
    void (*write_)(void *array, size_t first, size_t count, const void *items);
    /* Copies items to other slots, or to another array. The two ranges do not overlap. */
    void (*transfer_)(void *dst, size_t to, const void *src, size_t from, size_t count);
    /* Poisons items or lifts their poison. A storage that cannot do so does nothing. */
    void (*poison_)(void *array, size_t first, size_t count, bool on);
} sparr_storage_table_;

/* The poison_ of a storage whose holes are read and written along with its items. */
#define SPARR_NO_POISON_(name)                                                        \
    SPARR_FN_ void name##_poison_(void *a_, size_t first_, size_t count_, bool on_) { \
        (void)a_, (void)first_, (void)count_, (void)on_;                              \
    }

#define SPARR_STORAGE_TABLE_(name)                                                             \
    SPARR_INLINE_ const sparr_storage_table_ *name##_storage_table_(void) {                    \
        static const sparr_storage_table_ table_ = {                                           \
            SPARR_ENTRY_(peek_, name##_peek_),         SPARR_ENTRY_(same_, name##_same_),      \
            SPARR_ENTRY_(read_, name##_read_),         SPARR_ENTRY_(write_, name##_write_),    \
            SPARR_ENTRY_(transfer_, name##_transfer_), SPARR_ENTRY_(poison_, name##_poison_)}; \
        return &table_;                                                                        \
    }

#endif /* SPARR_STORAGE_STORAGE_H_ */
