/* Tiles, as a pass sees them. A function gets a copy of its item, which is put together from the
 * cells and then stored again. */
#pragma once

#include "../simd/job.h"
#include "../storage/tiles.h"
#include "pass.h"

/* Stores the cells of a room again, unless the compiler can prove them unchanged. */
SPARR_INLINE_ void sparr_cells_store_changed_(uint32_t *cells, const void *room, const void *before,
                                              size_t size) {
    SPARR_UNROLL_ALL_
    for (size_t k = 0; k < SPARR_CELLS_(size); k++)
        if (!SPARR_PROVEN_ZERO_(sparr_cell_get_(room, size, k) ^ sparr_cell_get_(before, size, k)))
            SPARR_CELL_STORE_(cells + 64 * k, (const unsigned char *)room + 4 * k,
                              sparr_min_(4, size - 4 * k));
}

/* The array gives name##_visits_(a, slot) and name##_note_(a, slot), which may move while the
 * user's function runs. In an unseen visit the item stays in registers. */
#define SPARR_DEFINE_ON_TILES_(name, holes)                                                    \
    SPARR_DESCRIBE_STORAGE_(name, SPARR_IN_TILES_, holes,                                      \
                            sizeof(name##_item) > SPARR_MOST_IN_CELLS_);                       \
    typedef SPARR_ROOM_(name##_item) name##_room_;                                             \
    typedef void *SPARR_RESTRICT_ name##_memory_;                                              \
    SPARR_INLINE_ const name##_item *name##_peek_(const sparr_block_ *b_, size_t lane_,        \
                                                  void *room_) {                               \
        SPARR_FETCH_CELLS_((const uint32_t *)b_->bytes + lane_, room_, sizeof(name##_item))    \
        return (const name##_item *)room_;                                                     \
    }                                                                                          \
    SPARR_INLINE_ void name##_end_visit_(name *a_, const sparr_visit_ *visit_,                 \
                                         sparr_visiting_ how_, uint32_t *cells_) {             \
        if (how_ == SPARR_LISTED_) *name##_visits_(a_, visit_->slot) = visit_->outer;          \
        if (how_ == SPARR_IN_A_RANGE_) *name##_note_(a_, visit_->slot) = 0;                    \
        SPARR_STORE_CELLS_(cells_, visit_->copies, sizeof(name##_item))                        \
    }                                                                                          \
    SPARR_INLINE_ bool name##_visit_(name *a_, const sparr_block_ *b_, size_t lane_,           \
                                     sparr_visiting_ how_, name##_callback_ fn_, void *ctx_) { \
        const size_t slot_ = b_->first + lane_;                                                \
        uint32_t *const cells_ = (uint32_t *)b_->bytes + lane_;                                \
        const sparr_visit_ **const visits_ = name##_visits_(a_, slot_);                        \
        name##_room_ room_;                                                                    \
        SPARR_ROOM_OF_(name##_item, name##_vectorises_ ? sizeof(name##_item) : 1) before_;     \
        const sparr_visit_ visit_ = {slot_, 1, &room_, 0, *visits_};                           \
        bool result_;                                                                          \
        if ((holes) != SPARR_HOLES_AT_THE_END_)                                                \
            *name##_note_(a_, slot_) =                                                         \
                (uint8_t)(how_ == SPARR_IN_A_RANGE_ ? SPARR_VISITED_ + lane_ : 0);             \
        SPARR_FETCH_CELLS_(cells_, &room_, sizeof(name##_item))                                \
        if (how_ == SPARR_UNSEEN_) name##_peek_(b_, lane_, &before_);                          \
        if (how_ == SPARR_LISTED_) *visits_ = &visit_;                                         \
        SPARR_ON_THROW_(result_ = fn_(SPARR_IN_(name##_item, room_), ctx_),                    \
                        name##_end_visit_(a_, &visit_, how_, cells_));                         \
        if (how_ == SPARR_UNSEEN_)                                                             \
            sparr_cells_store_changed_(cells_, &room_, &before_, sizeof(name##_item));         \
        else                                                                                   \
            name##_end_visit_(a_, &visit_, how_, cells_);                                      \
        return result_;                                                                        \
    }                                                                                          \
    SPARR_IF_SIMD_(SPARR_DEFINE_TILES_FOR_SIMD_(name))

#define SPARR_DEFINE_TILES_FOR_SIMD_(name)                                       \
    SPARR_THUNK_ void name##_copy_twice_(void *item_, void *twin_) {             \
        SPARR_WITH_LOCAL_COPY_(name##_item, sizeof(name##_item), item_, twin_, ) \
    }                                                                            \
    SPARR_INLINE_ sparr_storage_ name##_storage_(void) {                         \
        sparr_storage_ storage_ = SPARR_STORAGE_OF_(name);                       \
        if (SPARR_KNOWS_MEMBERS_ && sizeof(name##_item) <= 128)                  \
            storage_.copy_twice = name##_copy_twice_;                            \
        return storage_;                                                         \
    }
