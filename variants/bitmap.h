/* BitmapSA: the bookkeeping of occupancy.h, then the items. new, delete and next are O(1) within a
 * word and O(log64 N) at worst; a loop's cost follows the live items. */
#ifndef SPARR_BITMAP_H_
#define SPARR_BITMAP_H_

#include "cursor.h"
#include "sweep.h"

/* The whole interface of an array of rows on the bitmap. */
#define SPARR_BITMAP_ARRAY_(name)                          \
    SPARR_FLAT_(name)                                      \
    SPARR_ARRAY_(name, sparr_bitmap_, sparr_bitmap_piece_) \
    SPARR_NEW_AT_(name, sparr_bitmap_)                     \
    SPARR_SWEEPS_(name)

#define SPARR_BITMAP(name, T, N)                                                \
    SPARR_ITEM_(name, T);                                                       \
    SPARR_CAPACITY_(name, N);                                                   \
    struct name {                                                               \
        sparr_bitmap_head_ head_;                                               \
        uint64_t words_[SPARR_BITMAP_WORDS_(name##_capacity_)];                 \
        name##_item items_[name##_capacity_];                                   \
    };                                                                          \
    SPARR_VIEW_(name, sparr_bitmap_) {                                          \
        return sparr_bitmap_of_(&a_->head_, a_->words_, SPARR_ROWS_(name, a_)); \
    }                                                                           \
    SPARR_SELF_CONTAINED_(name)                                                 \
    SPARR_BITMAP_ARRAY_(name)                                                   \
    SPARR_END_(name)

#endif /* SPARR_BITMAP_H_ */
