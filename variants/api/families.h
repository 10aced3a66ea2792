/* The sets of functions that generators share. Each set takes only the slots that it works with, so
 * another combination of parts does not compile. */
#pragma once

#include "../kernel/on_rows.h"
#include "../slots/bitmap.h"
#include "bulk.h"
#include "passes.h"

/* The members and the slots of an array whose bitmap is in its struct. */
#define SPARR_BITMAP_MEMBERS_(name) \
    sparr_bitmap_head_ head_;       \
    uint64_t words_[SPARR_BITMAP_WORDS_(name##_capacity_)]

#define SPARR_FIXED_BITMAP_(name)            \
    SPARR_PART_(name, sparr_bitmap_, slots_, \
                sparr_bitmap_of_(&a_->head_, a_->words_, name##_capacity_))

/* The storage of an array whose rows all lie side by side, from the expression `rows` on. */
#define SPARR_ROWS_AT_(name, rows)                                                      \
    SPARR_DEFINE_ON_ROWS_(name)                                                         \
    SPARR_AT_SLOT_(name, void *, place_, (name##_item *)(rows) + slot_)                 \
    SPARR_INLINE_ size_t name##_locate_(const name *a_, const name##_item *p_) {        \
        return sparr_rows_locate_(name##_place_(a_, 0), name##_slots_(a_).capacity, p_, \
                                  sizeof *p_);                                          \
    }                                                                                   \
    SPARR_FN_ void name##_poison_(name *a_, size_t first_, size_t count_, bool on_) {   \
        sparr_poison_(name##_place_(a_, first_), count_ * sizeof(name##_item), on_);    \
    }

/* What all fixed arrays of rows have. */
#define SPARR_ROWS_(name, slots, bytes_held)                 \
    SPARR_DEFINE_CORE_(name, slots, sparr_rows_, bytes_held) \
    SPARR_DEFINE_POINTERS_(name, slots)                      \
    SPARR_DEFINE_ROW_LOOPS_(name, slots)                     \
    SPARR_DEFINE_BULK_(name, slots, sparr_rows_)             \
    SPARR_DEFINE_FIXED_PASSES_(name, slots)

/* `looping` is SPARR_DEFINE_UPDATE_BY_BLOCKS_ or SPARR_DEFINE_UPDATE_BY_LOOP_. */
#define SPARR_ORDERED_ROWS_(name, slots, looping, bytes_held) \
    SPARR_ROWS_(name, slots, bytes_held)                      \
    SPARR_DEFINE_NEW_AT_(name, slots)                         \
    SPARR_DEFINE_MARKS_(name, slots)                          \
    looping(name)                                             \
    SPARR_DEFINE_DELETE_IF_(name)                             \
    SPARR_DEFINE_MARK_IF_(name)

#define SPARR_UNORDERED_ROWS_(name, slots)                                 \
    enum { name##_on_bitmap_ = false, name##_is_ordered_ = false };        \
    SPARR_ROWS_(name, slots, sizeof *a_)                                   \
    typedef sparr_f_range_needs_an_ordered_fixed_array_ name##_for_range_; \
    SPARR_DEFINE_UPDATE_BY_LOOP_(name)                                     \
    SPARR_DEFINE_DELETE_IF_(name)

#define SPARR_BITMAP_ROWS_(name, bytes_held)                                             \
    SPARR_DEFINE_CURSOR_(name, sparr_bitmap_, name##_place_(a_, 0), sizeof(name##_item)) \
    SPARR_ORDERED_ROWS_(name, sparr_bitmap_, SPARR_DEFINE_UPDATE_BY_BLOCKS_, bytes_held) \
    SPARR_ON_BITMAP_(name, sparr_rows_)

/* What tiles and columns have, whose items have no address. */
#define SPARR_BITMAP_VALUES_(name, storage, bytes_held)          \
    SPARR_NO_GENERATIONS_(name)                                  \
    SPARR_NO_POISON_(name)                                       \
    SPARR_DEFINE_CURSOR_(name, sparr_bitmap_, 0, 1)              \
    typedef name##_loop_ name##_must_be_a_ColumnSA_or_a_TileSA_; \
    SPARR_DEFINE_CORE_(name, sparr_bitmap_, storage, bytes_held) \
    SPARR_DEFINE_VALUES_(name, storage)                          \
    SPARR_DEFINE_BULK_(name, sparr_bitmap_, storage)             \
    SPARR_DEFINE_FIXED_PASSES_(name, sparr_bitmap_)              \
    SPARR_DEFINE_MARKS_(name, sparr_bitmap_)                     \
    SPARR_DEFINE_UPDATE_BY_BLOCKS_(name)                         \
    SPARR_ON_BITMAP_(name, storage)

/* What SPARR_ORDERING asks of an array. */
#define SPARR_ON_BITMAP_(name, storage)                                       \
    enum { name##_on_bitmap_ = true };                                        \
    SPARR_INLINE_ void name##_move_(name *a_, size_t to_, size_t from_) {     \
        storage##move_(name##_single_(a_, to_), name##_single_(a_, from_), 1, \
                       sizeof(name##_item));                                  \
    }
