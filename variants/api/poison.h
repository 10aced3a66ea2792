/* Under SPARR_POISON, a deleted row is poisoned for AddressSanitizer. Every array supplies
 * name##_poison_(a, first, count, on), which does nothing unless it has rows. Only such a build
 * generates the rest, and calls it. */
#pragma once

#include "../base/poison.h"

#if SPARR_POISONING_
#define SPARR_IF_POISONING_(call) call

/* AddressSanitizer works in groups of 8 bytes, and can poison only the end of a group. A new hole
 * may complete such an end, so name##_guard_ poisons it together with the holes within 8 bytes on
 * either side. */
#define SPARR_DEFINE_POISON_(name, slots)                                                   \
    SPARR_FN_ void name##_guard_(name *a_, size_t first_, uint64_t lanes_) {                \
        while (lanes_) {                                                                    \
            const size_t slot_ = first_ + sparr_pop_lowest_(&lanes_),                       \
                         near_ = 7 / sizeof(name##_item) + 1;                               \
            size_t low_ = slot_, high_ = slot_;                                             \
            while (slot_ - low_ < near_ && low_ > 0 && !name##_live_(a_, low_ - 1)) low_--; \
            while (high_ - slot_ < near_ && high_ + 1 < name##_capacity(a_) &&              \
                   !name##_live_(a_, high_ + 1))                                            \
                high_++;                                                                    \
            name##_poison_(a_, low_, high_ + 1 - low_, true);                               \
        }                                                                                   \
    }                                                                                       \
    SPARR_FN_ void name##_unguard_(name *a_, size_t first_, uint64_t lanes_) {              \
        while (lanes_) name##_poison_(a_, first_ + sparr_pop_lowest_(&lanes_), 1, false);   \
    }                                                                                       \
    SPARR_FN_ void name##_poison_items_(name *a_, bool on_) {                               \
        for (size_t slot_ = name##_next(a_, 0), end_; slot_ != SPARR_NONE;                  \
             slot_ = name##_next(a_, end_)) {                                               \
            end_ = slots##run_end_(name##_slots_(a_), slot_);                               \
            name##_poison_(a_, slot_, end_ - slot_, on_);                                   \
        }                                                                                   \
    }
#else
#define SPARR_IF_POISONING_(call) ((void)0)
#define SPARR_DEFINE_POISON_(name, slots)
#endif

/* The poison_ of a storage whose holes are read and written along with its items. */
#define SPARR_NO_POISON_(name)                                                        \
    SPARR_FN_ void name##_poison_(name *a_, size_t first_, size_t count_, bool on_) { \
        (void)a_, (void)first_, (void)count_, (void)on_;                              \
    }
