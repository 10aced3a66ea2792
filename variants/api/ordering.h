/* SPARR_ORDERING, which gives an array that is built on the bitmap append, compact, prev and
 * sort_slots. */
#pragma once

#include "../base/radix.h"
#include "families.h"

typedef void (*sparr_moved_)(size_t from, size_t to, void *ctx);

/* Takes the slot above the highest live one. With no item, SPARR_NONE + 1 wraps round to slot 0. */
SPARR_INLINE_ size_t sparr_take_above_(sparr_bitmap_ v) {
    const size_t slot = sparr_bitmap_prev_(v, SPARR_NONE) + 1;
    return slot < v.capacity ? sparr_bitmap_take_at_(v, slot) : SPARR_NONE;
}

/* Both ways to compact move the items above the lowest hole and return the new end. The one leaves
 * the array whole after each move, so that the user's function may read it. The other empties each
 * block as it goes, and takes all the new slots at the end.
 *
 * compact and sort_slots are out of line, or GCC at -Og would find an always_inline callback too
 * late to inline it, which is an error. */
#define SPARR_ORDERING(name)                                                                     \
    SPARR_QUIET_                                                                                 \
    SPARR_STATIC_ASSERT_(name##_on_bitmap_, name##_must_be_built_on_the_bitmap_);                \
    SPARR_INLINE_ size_t name##_compact_singly_(name *a_, size_t to_, sparr_moved_ moved_,       \
                                                void *ctx_) {                                    \
        for (size_t from_ = name##_next(a_, to_); from_ != SPARR_NONE && !name##_live_(a_, to_); \
             from_ = name##_next(a_, from_), to_++) {                                            \
            name##_taken_(a_, sparr_bitmap_take_at_(name##_slots_(a_), to_), 1);                 \
            name##_move_(a_, to_, from_);                                                        \
            name##_release_(a_, from_);                                                          \
            if (moved_) moved_(from_, to_, ctx_);                                                \
        }                                                                                        \
        return to_;                                                                              \
    }                                                                                            \
    SPARR_INLINE_ size_t name##_compact_blocks_(name *a_, size_t first_) {                       \
        size_t to_ = first_;                                                                     \
        SPARR_EACH_BLOCK_(name, a_, b_, first_ / 64 * 64, SPARR_NONE) {                          \
            uint64_t moving_ = b_.live & sparr_bits_between_(b_.first / 64, first_, SPARR_NONE); \
            name##_release_lanes_(a_, b_.first, moving_);                                        \
            while (moving_) name##_move_(a_, to_++, b_.first + sparr_pop_lowest_(&moving_));     \
        }                                                                                        \
        sparr_bitmap_take_run_(name##_slots_(a_), first_, to_ - first_);                         \
        for (size_t i_ = first_ / 64; i_ < SPARR_WORDS_(to_); i_++)                              \
            name##_taken_(a_, 64 * i_, sparr_bits_between_(i_, first_, to_));                    \
        return to_;                                                                              \
    }                                                                                            \
    /* Adds in the slot above the highest live one. Returns it, or SPARR_NONE if it has none. */ \
    SPARR_FN_ size_t name##_append(name *a_, name##_item value_) {                               \
        return name##_put_(a_, sparr_take_above_(name##_slots_(a_)), SPARR_ADDRESS_(value_));    \
    }                                                                                            \
    /* Moves the items to the lowest slots, in order, and returns how many moved. */             \
    /* Calls `void moved(size_t from, size_t to, void *ctx)` after each, unless that is NULL. */ \
    SPARR_OUTLINE_ size_t name##_compact(name *a_, sparr_moved_ moved_, void *ctx_) {            \
        const size_t count_ = name##_count(a_),                                                  \
                     first_ =                                                                    \
                         name##_live_(a_, 0) ? sparr_bitmap_run_end_(name##_slots_(a_), 0) : 0;  \
        if (first_ == count_) return 0;                                                          \
        const size_t end_ = moved_ || SPARR_POISONING_                                           \
                                ? name##_compact_singly_(a_, first_, moved_, ctx_)               \
                                : name##_compact_blocks_(a_, first_);                            \
        sparr_check_callback_(name##_count(a_) == count_);                                       \
        return end_ - first_;                                                                    \
    }                                                                                            \
    /* The highest live slot below `slot`, or SPARR_NONE. */                                     \
    SPARR_FN_ size_t name##_prev(const name *a_, size_t slot_) {                                 \
        SPARR_OBSERVE_(name);                                                                    \
        return sparr_bitmap_prev_(name##_slots_(a_), slot_);                                     \
    }                                                                                            \
    /* Writes the live slots to `slots` by rising key, and returns the count. */                 \
    /* `slots` must have space for twice the count, since the sort works in the second half. */  \
    SPARR_OUTLINE_ size_t name##_sort_slots(const name *a_,                                      \
                                            float (*key_)(const name##_item *, const void *),    \
                                            const void *ctx_, uint64_t *slots_) {                \
        const size_t most_ = name##_count(a_);                                                   \
        size_t count_ = 0;                                                                       \
        name##_room_ room_;                                                                      \
        SPARR_EACH_BLOCK_(name, a_, b_, 0, SPARR_NONE) {                                         \
            for (uint64_t live_ = b_.live; live_ && count_ < most_; live_ &= live_ - 1) {        \
                const size_t lane_ = sparr_lowest_(live_);                                       \
                slots_[count_++] = sparr_radix_entry_(                                           \
                    key_(name##_peek_(&b_, lane_, &room_), ctx_), b_.first + lane_);             \
            }                                                                                    \
        }                                                                                        \
        sparr_check_callback_(name##_count(a_) == most_);                                        \
        sparr_radix_sort_(slots_, count_);                                                       \
        return count_;                                                                           \
    }                                                                                            \
    SPARR_END_QUIET_                                                                             \
    typedef name name##_ordering_
