/* The functions that add, find and delete one item: by pointer on rows, and by slot on the storages
 * whose items have no address. `slots` and `storage` are prefixes; see base/block.h. */
#pragma once

#include "../base/misuse.h"
#include "../simd/proof.h"
#include "../storage/tiles.h"
#include "generator.h"
#include "poison.h"

/* What every array has. `bytes_held` is an expression for the memory that the array `a_` holds.
 *
 *     name##_block_    gives the slots' next block, together with the storage's bytes
 *     name##_single_   gives a block of one slot
 *     name##_taken_    tells generations, notes and poison of slots that were just taken
 *     name##_put_      stores an item in such a slot, and passes SPARR_NONE through
 *     name##_release_  makes a live slot a hole, and moves an item if the slots ask for that */
#define SPARR_DEFINE_CORE_(name, slots, storage, bytes_held)                                 \
    SPARR_INLINE_ sparr_block_ name##_block_(const name *a_, size_t from_, size_t limit_) {  \
        sparr_block_ b_ = slots##block_(name##_slots_(a_), from_, limit_);                   \
        if (b_.live) b_.bytes = name##_place_(a_, b_.first);                                 \
        return b_;                                                                           \
    }                                                                                        \
    SPARR_INLINE_ sparr_block_ name##_single_(const name *a_, size_t slot_) {                \
        const sparr_block_ b_ = {slot_, slot_ + 1, 1, name##_place_(a_, slot_)};             \
        return b_;                                                                           \
    }                                                                                        \
    SPARR_INLINE_ bool name##_live_(const name *a_, size_t slot_) {                          \
        SPARR_OBSERVE_(name);                                                                \
        return slots##live_(name##_slots_(a_), slot_);                                       \
    }                                                                                        \
    /* The number of items. */                                                               \
    SPARR_FN_ size_t name##_count(const name *a_) {                                          \
        SPARR_OBSERVE_(name);                                                                \
        return name##_slots_(a_).head->count;                                                \
    }                                                                                        \
    /* The number of slots. */                                                               \
    SPARR_FN_ size_t name##_capacity(const name *a_) { return name##_slots_(a_).capacity; }  \
    /* The bytes of memory that the array holds, including any on the heap. */               \
    SPARR_FN_ size_t name##_bytes(const name *a_) { return bytes_held; }                     \
    /* The lowest live slot >= slot, or SPARR_NONE. */                                       \
    SPARR_FN_ size_t name##_next(const name *a_, size_t slot_) {                             \
        SPARR_OBSERVE_(name);                                                                \
        return slots##next_(name##_slots_(a_), slot_);                                       \
    }                                                                                        \
    /* Whether every internal invariant holds. */                                            \
    SPARR_FN_ bool name##_check(const name *a_) { return slots##check_(name##_slots_(a_)); } \
    SPARR_DEFINE_POISON_(name, slots)                                                        \
    /* Deletes every item. */                                                                \
    SPARR_FN_ void name##_clear(name *a_) {                                                  \
        slots##clear_(name##_slots_(a_));                                                    \
        SPARR_IF_POISONING_(name##_poison_(a_, 0, name##_capacity(a_), false));              \
    }                                                                                        \
    SPARR_INLINE_ void name##_taken_(name *a_, size_t first_, uint64_t lanes_) {             \
        if (name##_generational_)                                                            \
            sparr_generations_bump_(name##_generations_(a_), first_, lanes_);                \
        sparr_tile_written_(name##_has_tiles_, name##_note_(a_, first_));                    \
        SPARR_IF_POISONING_(name##_unguard_(a_, first_, lanes_));                            \
    }                                                                                        \
    SPARR_INLINE_ void name##_store_(name *a_, size_t slot_, const name##_item *item_) {     \
        void *const copy_ = sparr_visited_copy_(name##_visits_(a_, slot_), slot_);           \
        uint8_t *const note_ = name##_note_(a_, slot_);                                      \
        if (copy_) SPARR_MEMCPY_(copy_, item_, sizeof *item_);                               \
        sparr_check_unvisited_(!name##_has_tiles_ || *note_ != SPARR_VISITED_ + slot_ % 64); \
        sparr_tile_written_(name##_has_tiles_, note_);                                       \
        storage##store_(name##_single_(a_, slot_), 0, 1, item_, sizeof *item_);              \
    }                                                                                        \
    SPARR_INLINE_ size_t name##_put_(name *a_, size_t slot_, const name##_item *item_) {     \
        if (slot_ == SPARR_NONE) return slot_;                                               \
        name##_taken_(a_, slot_, 1);                                                         \
        name##_store_(a_, slot_, item_);                                                     \
        return slot_;                                                                        \
    }                                                                                        \
    SPARR_INLINE_ void name##_release_(name *a_, size_t slot_) {                             \
        const size_t hole_ = slots##release_(name##_slots_(a_), slot_);                      \
        if (hole_ != slot_)                                                                  \
            storage##move_(name##_single_(a_, slot_), name##_single_(a_, hole_), 1,          \
                           sizeof(name##_item));                                             \
        SPARR_IF_POISONING_(name##_guard_(a_, hole_, 1));                                    \
    }

/* The functions of an array of rows, which name an item by a pointer. delete is out of line, so
 * that a loop's common path compiles as if it were not there. */
#define SPARR_DEFINE_POINTERS_(name, slots)                                                 \
    SPARR_INLINE_ name##_item *name##_new_in_(name *a_, size_t slot_) {                     \
        if (slot_ == SPARR_NONE) return NULL;                                               \
        name##_taken_(a_, slot_, 1);                                                        \
        return (name##_item *)name##_place_(a_, slot_);                                     \
    }                                                                                       \
    /* Makes a hole live, and returns its item unset. Gives NULL when the array is full. */ \
    SPARR_FN_ name##_item *name##_new(name *a_) {                                           \
        return name##_new_in_(a_, slots##take_(name##_slots_(a_)));                         \
    }                                                                                       \
    /* The same, and stores the value there. */                                             \
    SPARR_FN_ name##_item *name##_add(name *a_, name##_item value_) {                       \
        name##_item *const p_ = name##_new_in_(a_, slots##take_(name##_slots_(a_)));        \
        if (p_) SPARR_MEMCPY_(p_, SPARR_ADDRESS_(value_), sizeof value_);                   \
        return p_;                                                                          \
    }                                                                                       \
    /* Deletes a live item of this array. NULL does nothing. */                             \
    SPARR_RARE_ void name##_delete(name *a_, name##_item *p_) {                             \
        if (!p_) return;                                                                    \
        const size_t slot_ = name##_locate_(a_, p_);                                        \
        if (sparr_may_delete_(slot_, name##_live_(a_, slot_))) name##_release_(a_, slot_);  \
    }                                                                                       \
    /* These two give the item in a slot, or NULL for a hole or a slot out of range. */     \
    SPARR_FN_ name##_item *name##_at(name *a_, size_t slot_) {                              \
        return name##_live_(a_, slot_) ? (name##_item *)name##_place_(a_, slot_) : NULL;    \
    }                                                                                       \
    SPARR_FN_ const name##_item *name##_at_const(const name *a_, size_t slot_) {            \
        return name##_at((name *)a_, slot_);                                                \
    }                                                                                       \
    /* The slot of a live item of this array, and SPARR_NONE for any other pointer. */      \
    SPARR_FN_ size_t name##_index(const name *a_, const name##_item *p_) {                  \
        const size_t slot_ = name##_locate_(a_, p_);                                        \
        return name##_live_(a_, slot_) ? slot_ : SPARR_NONE;                                \
    }

#define SPARR_DEFINE_NEW_AT_(name, slots)                                         \
    /* new, in a given slot. Gives NULL unless that is a hole. */                 \
    SPARR_FN_ name##_item *name##_new_at(name *a_, size_t slot_) {                \
        if (slot_ >= name##_capacity(a_) || name##_live_(a_, slot_)) return NULL; \
        return name##_new_in_(a_, slots##take_at_(name##_slots_(a_), slot_));     \
    }

/* The functions of tiles and columns, which name an item by its slot. They need the bitmap. */
#define SPARR_DEFINE_VALUES_(name, storage)                                                      \
    /* Whether a slot has an item. Any slot is safe. */                                          \
    SPARR_FN_ bool name##_live(const name *a_, size_t slot_) { return name##_live_(a_, slot_); } \
    /* Adds an item and returns its slot, which may be 0, or SPARR_NONE if the array is full. */ \
    SPARR_FN_ size_t name##_add(name *a_, name##_item value_) {                                  \
        return name##_put_(a_, sparr_bitmap_take_(name##_slots_(a_)), SPARR_ADDRESS_(value_));   \
    }                                                                                            \
    /* Adds an item in a given slot. Gives false unless that is a hole. */                       \
    SPARR_FN_ bool name##_add_at(name *a_, size_t slot_, name##_item value_) {                   \
        if (slot_ >= name##_capacity(a_) || name##_live_(a_, slot_)) return false;               \
        return name##_put_(a_, sparr_bitmap_take_at_(name##_slots_(a_), slot_),                  \
                           SPARR_ADDRESS_(value_)) != SPARR_NONE;                                \
    }                                                                                            \
    /* Deletes the item in a live slot. SPARR_NONE does nothing. */                              \
    SPARR_RARE_ void name##_delete(name *a_, size_t slot_) {                                     \
        if (slot_ != SPARR_NONE && sparr_may_delete_slot_(slot_ < name##_capacity(a_)) &&        \
            sparr_may_delete_(slot_, name##_live_(a_, slot_)))                                   \
            name##_release_(a_, slot_);                                                          \
    }                                                                                            \
    /* A copy of the item in a live slot. */                                                     \
    SPARR_FN_ name##_item name##_get(const name *a_, size_t slot_) {                             \
        name##_room_ room_;                                                                      \
        SPARR_MEMSET_(&room_, 0, sizeof room_);                                                  \
        if (sparr_may_use_slot_(name##_live_(a_, slot_))) {                                      \
            const sparr_block_ b_ = name##_single_(a_, slot_);                                   \
            const void *const copy_ = sparr_visited_copy_(name##_visits_(a_, slot_), slot_);     \
            if (copy_)                                                                           \
                SPARR_MEMCPY_(&room_, copy_, sizeof(name##_item));                               \
            else                                                                                 \
                name##_peek_(&b_, 0, &room_);                                                    \
        }                                                                                        \
        return SPARR_OUT_OF_(name##_item, room_);                                                \
    }                                                                                            \
    /* Overwrites the item in a live slot. */                                                    \
    SPARR_FN_ void name##_set(name *a_, size_t slot_, name##_item value_) {                      \
        if (!sparr_may_use_slot_(name##_live_(a_, slot_))) return;                               \
        name##_store_(a_, slot_, SPARR_ADDRESS_(value_));                                        \
    }
