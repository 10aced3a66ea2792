/* SlotMapSA: BitmapSA with handles, at the same costs and with 4 more bytes a slot. Its run-time
 * form is RuntimeSA with handles. */
#ifndef SPARR_SLOT_MAP_H_
#define SPARR_SLOT_MAP_H_

#include "api/bulk.h"
#include "api/callbacks.h"
#include "api/create.h"
#include "api/handles.h"
#include "api/loops.h"
#include "api/spans.h"
#include "kernel/row_loops.h"
#include "slots/use.h"

#define SPARR_SLOT_MAP(name, T, N)                                                                \
    SPARR_BEGIN_ROWS_(name, T);                                                                   \
    SPARR_CAPACITY_(name, N);                                                                     \
    struct name {                                                                                 \
        sparr_bitmap_head_ head_;                                                                 \
        sparr_generations_head_ generations_head_;                                                \
        uint64_t words_[SPARR_BITMAP_WORDS_(name##_capacity_)];                                   \
        name##_item items_[name##_capacity_];                                                     \
        uint32_t generations_[name##_capacity_];                                                  \
    };                                                                                            \
    SPARR_USE_INLINE_BITMAP_(name)                                                                \
    SPARR_USE_INLINE_ROWS_(name)                                                                  \
    SPARR_USE_GENERATIONS_(name, sparr_generations_of_(a_->generations_, &a_->generations_head_)) \
    SPARR_DEFINE_CORE_(name, sizeof *a_)                                                          \
    SPARR_DEFINE_POINTERS_(name)                                                                  \
    SPARR_DEFINE_NEW_AT_(name)                                                                    \
    SPARR_DEFINE_POINTER_LOOPS_(name)                                                             \
    SPARR_DEFINE_SPANS_(name)                                                                     \
    SPARR_DEFINE_BULK_(name)                                                                      \
    SPARR_DEFINE_DELETE_IF_(name)                                                                 \
    SPARR_DEFINE_MARK_IF_(name)                                                                   \
    SPARR_DEFINE_HANDLES_(name)                                                                   \
    SPARR_DEFINE_ROW_KERNELS_(name)                                                               \
    SPARR_END_(name)

#define SPARR_RUNTIME_SLOT_MAP(name, T)                                    \
    SPARR_BEGIN_ROWS_(name, T);                                            \
    SPARR_USE_BITMAP_(name, sparr_buffer_bitmap_(SPARR_BUFFER_))           \
    SPARR_USE_BUFFER_ROWS_(name)                                           \
    SPARR_USE_GENERATIONS_(name, sparr_buffer_generations_(SPARR_BUFFER_)) \
    SPARR_DEFINE_CREATE_(name, SPARR_ROWS_LAYOUT_(name))                   \
    SPARR_DEFINE_CORE_(name, name##_bytes_for(name##_capacity(a_)))        \
    SPARR_DEFINE_POINTERS_(name)                                           \
    SPARR_DEFINE_NEW_AT_(name)                                             \
    SPARR_DEFINE_POINTER_LOOPS_(name)                                      \
    SPARR_DEFINE_SPANS_(name)                                              \
    SPARR_DEFINE_BULK_(name)                                               \
    SPARR_DEFINE_DELETE_IF_(name)                                          \
    SPARR_DEFINE_MARK_IF_(name)                                            \
    SPARR_DEFINE_HANDLES_(name)                                            \
    SPARR_DEFINE_ROW_KERNELS_(name)                                        \
    SPARR_END_(name)

#endif /* SPARR_SLOT_MAP_H_ */
