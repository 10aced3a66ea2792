/* Handles, which name an item for as long as it lives. They need generations. A handle holds the
 * generation in its high half and slot + 1 in its low half, so it is never 0. */
#ifndef SPARR_API_HANDLES_H_
#define SPARR_API_HANDLES_H_

#include "pointers.h"

typedef uint64_t sparr_handle;

/* A released generator gains no public name, so this is a macro. The parentheses keep C from taking
 * a missing function for one that is declared elsewhere, so its name is the compiler's error. */
#define SPARR_RESOLVE_CONST(name, a, h) ((name##_must_be_a_SlotMapSA_)(a, h))

/* Gives 0 unless the slot is live. */
SPARR_INLINE_ sparr_handle sparr_handle_of_(sparr_array_ a, size_t slot) {
    return sparr_live_(a, slot) ? (uint64_t)a.generations.values[slot] << 32 | (slot + 1) : 0;
}

/* The slot of a handle's item, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_resolve_(sparr_array_ a, sparr_handle handle) {
    const size_t slot = (size_t)(uint32_t)handle - 1;
    return sparr_handle_of_(a, slot) == handle ? slot : SPARR_NONE;
}

SPARR_INLINE_ uint32_t sparr_generation_(sparr_array_ a, size_t slot) {
    return slot < a.capacity ? a.generations.values[slot] : 0;
}

SPARR_INLINE_ void sparr_set_generation_(sparr_array_ a, size_t slot, uint32_t value) {
    if (sparr_may_set_generation_(slot, a.capacity))
        sparr_generations_set_(a.generations, slot, value);
}

#define SPARR_DEFINE_HANDLES_(name)                                                             \
    SPARR_FN_ sparr_handle name##_handle(const name *a_, const name##_item *p_) {               \
        return sparr_handle_of_(name##_array_(a_), name##_locate_(a_, p_));                     \
    }                                                                                           \
    SPARR_FN_ const name##_item *name##_must_be_a_SlotMapSA_(const name *a_, sparr_handle h_) { \
        return name##_pointer_(a_, sparr_resolve_(name##_array_(a_), h_));                      \
    }                                                                                           \
    SPARR_FN_ name##_item *name##_resolve(name *a_, sparr_handle h_) {                          \
        return (name##_item *)sparr_unconst_(SPARR_RESOLVE_CONST(name, a_, h_));                \
    }                                                                                           \
    SPARR_FN_ uint32_t name##_generation(const name *a_, size_t slot_) {                        \
        return sparr_generation_(name##_array_(a_), slot_);                                     \
    }                                                                                           \
    SPARR_FN_ void name##_set_generation(name *a_, size_t slot_, uint32_t g_) {                 \
        sparr_set_generation_(name##_array_(a_), slot_, g_);                                    \
    }

#endif /* SPARR_API_HANDLES_H_ */
