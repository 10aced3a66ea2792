/* Work on many items at once, block by block. A full block is copied in one go. */
#pragma once

#include "../base/hash.h"
#include "items.h"

/* add_many tests n only to spare a short array GCC's warning of a read past its end.
 *
 * copy takes a block's holes along, which is faster, unless they may be poisoned. hash and mismatch
 * are out of line, so that a large room does not stay in their caller's frame. */
#define SPARR_DEFINE_BULK_(name, slots, storage)                                                \
    /* Adds as many of n items as fit, in the slots that add would take. Returns how many. */   \
    SPARR_FN_ size_t name##_add_many(name *a_, const name##_item *src_, size_t n_) {            \
        size_t added_ = 0;                                                                      \
        while (added_ < n_) {                                                                   \
            sparr_block_ b_ = slots##take_block_(name##_slots_(a_), n_ - added_);               \
            if (!b_.live) break;                                                                \
            b_.bytes = name##_place_(a_, b_.first);                                             \
            name##_taken_(a_, b_.first, b_.live);                                               \
            if (n_ >= 64 && b_.live == SPARR_ALL_)                                              \
                storage##store_(b_, 0, 64, src_ + added_, sizeof *src_), added_ += 64;          \
            else                                                                                \
                while (b_.live)                                                                 \
                    storage##store_(b_, sparr_pop_lowest_(&b_.live), 1, src_ + added_++,        \
                                    sizeof *src_);                                              \
        }                                                                                       \
        return added_;                                                                          \
    }                                                                                           \
    /* Copies up to max items to dst, in slot order and without holes. Returns how many. */     \
    SPARR_FN_ size_t name##_pack(const name *a_, name##_item *dst_, size_t max_) {              \
        size_t packed_ = 0;                                                                     \
        SPARR_OBSERVE_(name);                                                                   \
        SPARR_EACH_BLOCK_(name, a_, b_, 0, packed_ < max_ ? SPARR_NONE : 0) {                   \
            if (b_.live == SPARR_ALL_ && max_ - packed_ >= 64)                                  \
                storage##load_(b_, 0, 64, dst_ + packed_, sizeof *dst_), packed_ += 64;         \
            else                                                                                \
                for (uint64_t live_ = b_.live; live_ && packed_ < max_;)                        \
                    storage##load_(b_, sparr_pop_lowest_(&live_), 1, dst_ + packed_++,          \
                                   sizeof *dst_);                                               \
        }                                                                                       \
        return packed_;                                                                         \
    }                                                                                           \
    /* Makes dst equal to src. Gives false, and changes nothing, if dst is too small. */        \
    SPARR_FN_ bool name##_copy(name *dst_, const name *src_) {                                  \
        SPARR_OBSERVE_(name);                                                                   \
        if (dst_ == src_) return true;                                                          \
        SPARR_IF_POISONING_(name##_poison_items_(dst_, true));                                  \
        const bool copied_ = slots##copy_(name##_slots_(dst_), name##_slots_(src_));            \
        SPARR_IF_POISONING_(name##_poison_items_(dst_, false));                                 \
        if (!copied_) return false;                                                             \
        if (name##_generational_)                                                               \
            sparr_generations_copy_(name##_generations_(dst_), name##_capacity(dst_),           \
                                    name##_generations_(src_), name##_capacity(src_));          \
        SPARR_EACH_BLOCK_(name, src_, b_, 0, SPARR_NONE) {                                      \
            sparr_tile_written_(name##_has_tiles_, name##_note_(dst_, b_.first));               \
            for (uint64_t rest_ = b_.live; rest_;                                               \
                 rest_ = SPARR_POISONING_ ? rest_ & (rest_ - 1) : 0) {                          \
                const size_t lane_ = sparr_lowest_(rest_),                                      \
                             count_ = SPARR_POISONING_ ? 1 : sparr_highest_(rest_) + 1 - lane_; \
                storage##move_(name##_single_(dst_, b_.first + lane_),                          \
                               name##_single_(src_, b_.first + lane_), count_,                  \
                               sizeof(name##_item));                                            \
            }                                                                                   \
        }                                                                                       \
        return true;                                                                            \
    }                                                                                           \
    /* A hash of the live slots and their bytes, which is the same in every release. */         \
    SPARR_OUTLINE_ uint64_t name##_hash(const name *a_) {                                       \
        SPARR_ROOM_(name##_item) room_;                                                         \
        uint64_t sum_ = 0;                                                                      \
        SPARR_OBSERVE_(name);                                                                   \
        SPARR_EACH_BLOCK_(name, a_, b_, 0, SPARR_NONE) {                                        \
            for (uint64_t live_ = b_.live; live_; live_ &= live_ - 1) {                         \
                const size_t lane_ = sparr_lowest_(live_);                                      \
                storage##load_(b_, lane_, 1, &room_, sizeof(name##_item));                      \
                SPARR_CLEAR_PADDING_(SPARR_IN_(name##_item, room_));                            \
                sum_ += sparr_hash_item_(&room_, sizeof(name##_item), b_.first + lane_);        \
            }                                                                                   \
        }                                                                                       \
        return sum_;                                                                            \
    }                                                                                           \
    /* The first slot that is live in only one array or whose bytes differ, or SPARR_NONE. */   \
    SPARR_OUTLINE_ size_t name##_mismatch(const name *a_, const name *b_) {                     \
        SPARR_ROOM_(name##_item) room_;                                                         \
        for (size_t from_ = 0;;) {                                                              \
            const size_t in_a_ = name##_next(a_, from_), in_b_ = name##_next(b_, from_);        \
            if (in_a_ != in_b_ || in_a_ == SPARR_NONE) return sparr_min_(in_a_, in_b_);         \
            storage##load_(name##_single_(a_, in_a_), 0, 1, &room_, sizeof(name##_item));       \
            storage##xor_(name##_single_(b_, in_a_), &room_, sizeof(name##_item));              \
            SPARR_CLEAR_PADDING_(SPARR_IN_(name##_item, room_));                                \
            if (!sparr_is_zero_(&room_, sizeof(name##_item))) return in_a_;                     \
            from_ = in_a_ + 1;                                                                  \
        }                                                                                       \
    }
