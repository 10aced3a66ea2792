/* BitmapSA: a bitmap and rows. new, delete and next are O(1) within a word and O(log64 N) at worst,
 * and a loop's cost follows the live items. */
#ifndef SPARR_BITMAP_H_
#define SPARR_BITMAP_H_

#include "api/bulk.h"
#include "api/callbacks.h"
#include "api/loops.h"
#include "api/spans.h"
#include "kernel/row_loops.h"
#include "slots/use.h"

#define SPARR_BITMAP(name, T, N)                                \
    SPARR_BEGIN_ROWS_(name, T);                                 \
    SPARR_CAPACITY_(name, N);                                   \
    struct name {                                               \
        sparr_bitmap_head_ head_;                               \
        uint64_t words_[SPARR_BITMAP_WORDS_(name##_capacity_)]; \
        name##_item items_[name##_capacity_];                   \
    };                                                          \
    SPARR_USE_INLINE_BITMAP_(name)                              \
    SPARR_USE_INLINE_ROWS_(name)                                \
    SPARR_USE_NO_GENERATIONS_(name)                             \
    SPARR_DEFINE_CORE_(name, sizeof *a_)                        \
    SPARR_DEFINE_POINTERS_(name)                                \
    SPARR_DEFINE_NEW_AT_(name)                                  \
    SPARR_DEFINE_POINTER_LOOPS_(name)                           \
    SPARR_DEFINE_SPANS_(name)                                   \
    SPARR_DEFINE_BULK_(name)                                    \
    SPARR_DEFINE_DELETE_IF_(name)                               \
    SPARR_DEFINE_MARK_IF_(name)                                 \
    SPARR_DEFINE_ROW_KERNELS_(name)                             \
    SPARR_END_(name)

#endif /* SPARR_BITMAP_H_ */
