/* Handles, which name an item for as long as it lives. They need generations. A handle holds the
 * generation in its high half and slot + 1 in its low half, so it is never 0. */
#pragma once

#include "items.h"

typedef uint64_t sparr_handle;

/* resolve, for a const array. The parentheses keep C from taking a missing function for one that is
 * declared elsewhere, so its name is the compiler's error. */
#define SPARR_RESOLVE_CONST(name, a, h) ((name##_must_be_a_SlotMapSA_)(a, h))

#define SPARR_DEFINE_HANDLES_(name)                                                               \
    SPARR_STATIC_ASSERT_((int)name##_generational_ &(int)name##_on_bitmap_,                       \
                         name##_handles_need_generations_and_the_bitmap_);                        \
    SPARR_INLINE_ sparr_handle name##_handle_of_(const name *a_, size_t slot_) {                  \
        return name##_live_(a_, slot_)                                                            \
                   ? (uint64_t)name##_generations_(a_).values[slot_] << 32 | (slot_ + 1)          \
                   : 0;                                                                           \
    }                                                                                             \
    /* The handle of a live item, and 0 for any other pointer. */                                 \
    SPARR_FN_ sparr_handle name##_handle(const name *a_, const name##_item *p_) {                 \
        return name##_handle_of_(a_, name##_locate_(a_, p_));                                     \
    }                                                                                             \
    /* The item that a handle names, or NULL once that is gone. Any handle is safe. */            \
    SPARR_FN_ name##_item *name##_resolve(name *a_, sparr_handle h_) {                            \
        const size_t slot_ = (size_t)(uint32_t)h_ - 1;                                            \
        return h_ && name##_handle_of_(a_, slot_) == h_ ? (name##_item *)name##_place_(a_, slot_) \
                                                        : NULL;                                   \
    }                                                                                             \
    SPARR_FN_ const name##_item *name##_must_be_a_SlotMapSA_(const name *a_, sparr_handle h_) {   \
        return name##_resolve((name *)a_, h_);                                                    \
    }                                                                                             \
    /* How often a slot was taken, or 0 if it is out of range. */                                 \
    SPARR_FN_ uint32_t name##_generation(const name *a_, size_t slot_) {                          \
        return slot_ < name##_capacity(a_) ? name##_generations_(a_).values[slot_] : 0;           \
    }                                                                                             \
    /* Sets that number, as when loading a saved array. */                                        \
    SPARR_FN_ void name##_set_generation(name *a_, size_t slot_, uint32_t g_) {                   \
        if (sparr_may_set_generation_(slot_ < name##_capacity(a_)))                               \
            sparr_generations_set_(name##_generations_(a_), slot_, g_);                           \
    }
