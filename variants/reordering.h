/* ReorderingSA: packed slots and rows. */
#pragma once

#include "api/families.h"
#include "slots/packed.h"

/* new appends, and delete moves the last item into the hole. All is O(1), but an item's address
 * lasts only until the next delete. */
#define SPARR_REORDERING(name, T, N)                                                         \
    SPARR_BEGIN_(name, T);                                                                   \
    SPARR_CAPACITY_(name, N);                                                                \
    struct name {                                                                            \
        sparr_packed_head_ head_;                                                            \
        name##_item items_[name##_capacity_];                                                \
    };                                                                                       \
    SPARR_PART_(name, sparr_packed_, slots_, sparr_packed_of_(&a_->head_, name##_capacity_)) \
    SPARR_ROWS_AT_(name, a_->items_)                                                         \
    SPARR_NO_GENERATIONS_(name)                                                              \
    SPARR_DEFINE_CURSOR_(name, sparr_packed_, name##_place_(a_, 0), sizeof(name##_item))     \
    SPARR_UNORDERED_ROWS_(name, sparr_packed_)                                               \
    SPARR_END_(name)
