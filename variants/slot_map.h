/* SlotMapSA: BitmapSA with 4 more bytes a slot for its generation, at the same costs. A handle
 * holds the generation in its high half and slot + 1 in its low half, so it is never 0. */
#ifndef SPARR_SLOT_MAP_H_
#define SPARR_SLOT_MAP_H_

#include "bitmap.h"

typedef uint64_t sparr_handle;

SPARR_INLINE_ sparr_bitmap_ sparr_slot_map_of_(sparr_bitmap_ v, uint32_t *generations,
                                               size_t *top) {
    v.generations.values = generations;
    v.generations.top = top;
    return v;
}

/* 0 unless the slot is live. */
SPARR_INLINE_ sparr_handle sparr_slot_map_handle_(sparr_bitmap_ v, size_t slot) {
    return sparr_bitmap_live_(v, slot) ? (uint64_t)v.generations.values[slot] << 32 | (slot + 1)
                                       : 0;
}

SPARR_INLINE_ size_t sparr_slot_map_resolve_(sparr_bitmap_ v, sparr_handle handle) {
    const size_t slot = (size_t)(uint32_t)handle - 1;
    return sparr_slot_map_handle_(v, slot) == handle ? slot : SPARR_NONE;
}

SPARR_INLINE_ uint32_t sparr_slot_map_generation_(sparr_bitmap_ v, size_t slot) {
    return slot < v.rows.capacity ? v.generations.values[slot] : 0;
}

SPARR_INLINE_ void sparr_slot_map_set_generation_(sparr_bitmap_ v, size_t slot, uint32_t value) {
    if (sparr_may_set_generation_(slot, v.rows.capacity))
        sparr_generations_set_(v.generations, slot, value);
}

#define SPARR_HANDLES_(name)                                                            \
    SPARR_FN_ sparr_handle name##_handle(const name *a_, const name##_item *p_) {       \
        return sparr_slot_map_handle_(name##_view_(a_), name##_locate_(a_, p_));        \
    }                                                                                   \
    SPARR_FN_ name##_item *name##_resolve(name *a_, sparr_handle h_) {                  \
        return name##_item_or_null_(a_, sparr_slot_map_resolve_(name##_view_(a_), h_)); \
    }                                                                                   \
    SPARR_FN_ uint32_t name##_generation(const name *a_, size_t slot_) {                \
        return sparr_slot_map_generation_(name##_view_(a_), slot_);                     \
    }                                                                                   \
    SPARR_FN_ void name##_set_generation(name *a_, size_t slot_, uint32_t g_) {         \
        sparr_slot_map_set_generation_(name##_view_(a_), slot_, g_);                    \
    }

#define SPARR_SLOT_MAP(name, T, N)                                                                 \
    SPARR_ITEM_(name, T);                                                                          \
    SPARR_CAPACITY_(name, N);                                                                      \
    struct name {                                                                                  \
        sparr_bitmap_head_ head_;                                                                  \
        size_t generations_top_;                                                                   \
        uint64_t words_[SPARR_BITMAP_WORDS_(name##_capacity_)];                                    \
        name##_item items_[name##_capacity_];                                                      \
        uint32_t generations_[name##_capacity_];                                                   \
    };                                                                                             \
    SPARR_VIEW_(name, sparr_bitmap_) {                                                             \
        return sparr_slot_map_of_(sparr_bitmap_of_(&a_->head_, a_->words_, SPARR_ROWS_(name, a_)), \
                                  a_->generations_, &a_->generations_top_);                        \
    }                                                                                              \
    SPARR_SELF_CONTAINED_(name)                                                                    \
    SPARR_BITMAP_ARRAY_(name)                                                                      \
    SPARR_HANDLES_(name)                                                                           \
    SPARR_END_(name)

#endif /* SPARR_SLOT_MAP_H_ */
