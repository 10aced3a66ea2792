/* ReorderingSA: packed slots and rows. new appends, and delete moves the last item into the hole.
 * All is O(1), but an item's address lasts only until the next delete. */
#ifndef SPARR_REORDERING_H_
#define SPARR_REORDERING_H_

#include "api/bulk.h"
#include "api/callbacks.h"
#include "api/loops.h"
#include "api/spans.h"
#include "kernel/row_loops.h"
#include "slots/packed.h"
#include "slots/use.h"

#define SPARR_REORDERING(name, T, N)                                           \
    SPARR_BEGIN_ROWS_(name, T);                                                \
    SPARR_CAPACITY_(name, N);                                                  \
    struct name {                                                              \
        sparr_packed_head_ head_;                                              \
        name##_item items_[name##_capacity_];                                  \
    };                                                                         \
    SPARR_USE_UNORDERED_SLOTS_(name, sparr_packed_,                            \
                               sparr_packed_of_(&a_->head_, name##_capacity_)) \
    SPARR_USE_INLINE_ROWS_(name)                                               \
    SPARR_USE_NO_GENERATIONS_(name)                                            \
    SPARR_DEFINE_CORE_(name, sizeof *a_)                                       \
    SPARR_DEFINE_POINTERS_(name)                                               \
    SPARR_DEFINE_POINTER_LOOPS_(name)                                          \
    SPARR_DEFINE_SPANS_(name)                                                  \
    SPARR_DEFINE_BULK_(name)                                                   \
    SPARR_DEFINE_DELETE_IF_(name)                                              \
    SPARR_DEFINE_ROW_KERNELS_(name)                                            \
    SPARR_END_(name)

#endif /* SPARR_REORDERING_H_ */
