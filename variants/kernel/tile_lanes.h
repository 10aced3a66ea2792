/* Tiles, as a pass sees them. A function gets a copy of its item, which is put together from the
 * cells and then stored again. */
#pragma once

#include "../storage/tiles.h"
#include "lanes.h"

/* Where the holes of an array's tiles may be, numbered as a swarm's orders are. */
enum { SPARR_HOLES_IN_THE_LAST_ = 1, SPARR_HOLES_AT_THE_BACK_, SPARR_HOLES_ANYWHERE_ };

/* Stores the cells of a room again, but for those that the compiler can prove to be as they are. */
SPARR_INLINE_ void sparr_cells_store_changed_(uint32_t *cells, const void *room, const void *before,
                                              size_t size) {
    SPARR_EACH_CELL_(size,
                     if (!SPARR_PROVEN_ZERO_(sparr_cell_get_(room, size, k_) ^
                                             sparr_cell_get_(before, size, k_)))
                         SPARR_CELL_STORE_(cells + 64 * k_, (const unsigned char *)room + 4 * k_,
                                           sparr_min_(4, size - 4 * k_)))
}

/* The array gives name##_stamp_(a, slot) and name##_visits_(a, slot), which may move while the
 * user's function runs. */
#define SPARR_DEFINE_TILE_LANES_(name, holes)                                                   \
    SPARR_DESCRIBE_STORAGE_(name, SPARR_IN_TILES_, sizeof(name##_item) > SPARR_MOST_IN_CELLS_,  \
                            (holes) == SPARR_HOLES_ANYWHERE_);                                  \
    enum { name##_has_stamps_ = (holes) != SPARR_HOLES_IN_THE_LAST_ };                          \
    typedef SPARR_ROOM_(name##_item) name##_room_;                                              \
    typedef char name##_exposed_;                                                               \
    typedef void *SPARR_RESTRICT_ name##_memory_;                                               \
    SPARR_INLINE_ const name##_item *name##_peek_(const sparr_block_ *b_, size_t lane_,         \
                                                  void *room_) {                                \
        SPARR_FETCH_CELLS_((const uint32_t *)b_->bytes + lane_, room_, sizeof(name##_item))     \
        return (const name##_item *)room_;                                                      \
    }                                                                                           \
    SPARR_INLINE_ void name##_end_visit_(name *a_, const sparr_visit_ *visit_,                  \
                                         sparr_notice_ notice_) {                               \
        *name##_stamp_(a_, visit_->slot) = visit_->outer_stamp;                                 \
        if (notice_ == SPARR_IN_THE_LIST_) *name##_visits_(a_, visit_->slot) = visit_->outer;   \
    }                                                                                           \
    SPARR_INLINE_ bool name##_visit_(name *a_, const sparr_block_ *b_, size_t lane_,            \
                                     sparr_notice_ notice_, name##_callback_ fn_, void *ctx_) { \
        const size_t slot_ = b_->first + lane_;                                                 \
        uint32_t *const cells_ = (uint32_t *)b_->bytes + lane_;                                 \
        uint8_t *const stamp_ = name##_stamp_(a_, slot_);                                       \
        const sparr_visit_ **const visits_ = name##_visits_(a_, slot_);                         \
        name##_room_ room_;                                                                     \
        bool verdict_;                                                                          \
        if (name##_has_stamps_) sparr_tile_written_(stamp_);                                    \
        const sparr_visit_ visit_ = {slot_, &room_, *visits_, *stamp_};                         \
        SPARR_FETCH_CELLS_(cells_, &room_, sizeof(name##_item))                                 \
        SPARR_ROOM_OF_(name##_item, name##_has_simd_ ? sizeof(name##_item) : 1) before_;        \
        if (notice_ == SPARR_UNNOTICED_) name##_peek_(b_, lane_, &before_);                     \
        if (notice_ == SPARR_IN_THE_LIST_) *visits_ = &visit_;                                  \
        if (notice_ != SPARR_UNNOTICED_) *stamp_ = (uint8_t)(SPARR_VISITED_ + slot_ % 64);      \
        SPARR_ON_THROW_(verdict_ = fn_(SPARR_IN_(name##_item, room_), ctx_),                    \
                        name##_end_visit_(a_, &visit_, notice_);                                \
                        sparr_cells_store_(cells_, &room_, sizeof(name##_item)));               \
        if (notice_ == SPARR_UNNOTICED_) {                                                      \
            sparr_cells_store_changed_(cells_, &room_, &before_, sizeof(name##_item));          \
        } else {                                                                                \
            name##_end_visit_(a_, &visit_, notice_);                                            \
            SPARR_STORE_CELLS_(cells_, &room_, sizeof(name##_item))                             \
        }                                                                                       \
        return verdict_;                                                                        \
    }                                                                                           \
    SPARR_DEFINE_TILES_IN_SIMD_(name)

/* In a SIMD loop the item lives in registers, and unused cells are never loaded. */
#if SPARR_VECTOR_BYTES_
/* Copies a lane's cells, or the donor's if there is one and `hole` is all ones. */
SPARR_INLINE_ void sparr_cells_choose_(const uint32_t *cells, const sparr_cells_ *donor,
                                       uint32_t hole, sparr_cells_ *copy, size_t size) {
    SPARR_EACH_CELL_(
        size, copy->at[k_] = donor ? SPARR_UNLESS_HOLE_(cells[(size_t)64 * k_], hole, donor->at[k_])
                                   : cells[(size_t)64 * k_])
}

SPARR_INLINE_ void sparr_cell_put_back_(uint32_t *cell, uint32_t before, uint32_t after,
                                        bool anyway) {
    if (anyway || !sparr_proven_zero_(before ^ after)) *cell = after;
}

/* Stores an item in its cells, but for those that the compiler can prove to be as `before`. */
SPARR_INLINE_ void sparr_cells_put_back_(uint32_t *cells, const sparr_cells_ *before,
                                         const void *room, const void *twin, size_t size,
                                         const sparr_pieces_ *pieces, bool anyway) {
    SPARR_EACH_CELL_(
        size, sparr_cell_put_back_(&cells[(size_t)64 * k_], before->at[k_],
                                   sparr_cell_after_(room, twin, size, k_, before->at[k_], pieces),
                                   anyway))
}

/* pieces.h explains the copies. In an item of up to 40 bytes, a hole keeps all of the donor's
 * cells, and not just those that change. Given two loops of 32 lanes, Clang would wrongly find at
 * run time that their cells overlap, and run them one by one. */
#define SPARR_DEFINE_TILES_IN_SIMD_(name)                                                          \
    typedef sparr_cells_ name##_donor_;                                                            \
    enum {                                                                                         \
        name##_size_ = name##_bulky_ ? 1 : sizeof(name##_item),                                    \
        name##_fills_holes_ = sizeof(name##_item) <= 40,                                           \
        name##_width_ = SPARR_GCC_ ? 32 : 64                                                       \
    };                                                                                             \
    typedef SPARR_ROOM_OF_(name##_item, name##_size_) name##_small_room_;                          \
    SPARR_INLINE_ void name##_fetch_(const sparr_block_ *b_, size_t lane_, sparr_cells_ *donor_) { \
        sparr_cells_choose_((const uint32_t *)b_->bytes + lane_, NULL, 0, donor_, name##_size_);   \
    }                                                                                              \
    SPARR_INLINE_ void name##_join_(const sparr_cells_ *cells_, void *room_) {                     \
        if (SPARR_GUARD_IN_SIMD_ || SPARR_ALIGN_OF_(name##_item) >= 8)                             \
            sparr_cells_join_(cells_->at, 1, room_, name##_size_, SPARR_GUARD_IN_SIMD_);           \
        else                                                                                       \
            SPARR_EACH_CELL_(name##_size_, sparr_cell_set_(room_, k_, cells_->at[k_]))             \
    }                                                                                              \
    SPARR_INLINE_ bool name##_lane_(const sparr_block_ *b_, size_t start_, size_t i_,              \
                                    const sparr_cells_ *donor_, const sparr_pieces_ *pieces_,      \
                                    name##_kernel_ fn_, const void *ctx_) {                        \
        uint32_t *const cells_ = (uint32_t *)b_->bytes + start_ + i_;                              \
        const int32_t hole_ = donor_ ? sparr_hole_(b_->live >> start_, i_, name##_width_) : 0;     \
        name##_small_room_ joined_, copy_, twin_;                                                  \
        sparr_cells_ before_;                                                                      \
        const bool copies_ = pieces_ && pieces_->copies;                                           \
        void *const room_ = copies_ ? &copy_ : &joined_;                                           \
        sparr_cells_choose_(cells_, donor_, (uint32_t)hole_, &before_, name##_size_);              \
        name##_join_(&before_, &joined_);                                                          \
        sparr_split_cells_(&joined_, name##_size_, pieces_);                                       \
        if (copies_) SPARR_COPY_WHOLE_(&copy_, &joined_, sizeof copy_)                             \
        const bool verdict_ = fn_((name##_item *)room_, ctx_);                                     \
        if (copies_) SPARR_COPY_WHOLE_(&twin_, &copy_, sizeof copy_)                               \
        sparr_cells_put_back_(cells_, &before_, room_, copies_ ? &twin_ : room_, name##_size_,     \
                              pieces_, name##_fills_holes_ &&donor_ != NULL);                      \
        return verdict_;                                                                           \
    }                                                                                              \
    SPARR_INLINE_ void name##_members_(sparr_pieces_ *pieces_, const void *before_,                \
                                       const void *one_, const void *other_) {                     \
        enum { size_ = sizeof(name##_item) <= 128 ? sizeof(name##_item) : 1 };                     \
        enum { copied_ = size_ < 8 ? 8 : size_ }; /* g++ would copy less than a room bytewise */   \
        SPARR_OWN_(name##_item, copied_) own_;                                                     \
        name##_room_ a_, b_;                                                                       \
        SPARR_COPY_OWN_(name##_item, &own_, before_, copied_)                                      \
        SPARR_COPY_OWN_(name##_item, &a_, &own_, copied_)                                          \
        SPARR_COPY_OWN_(name##_item, &b_, &own_, copied_)                                          \
        sparr_find_pieces_(pieces_, before_, one_, other_, &a_, &b_, size_);                       \
    }                                                                                              \
    SPARR_INLINE_ const name##_item *name##_borrow_(const sparr_block_ *b_, size_t lane_,          \
                                                    const sparr_cells_ *donor_, void *room_) {     \
        sparr_cells_ copy_;                                                                        \
        sparr_pieces_ pieces_;                                                                     \
        sparr_cells_choose_((const uint32_t *)b_->bytes + lane_, donor_,                           \
                            donor_ ? (uint32_t)sparr_hole_(b_->live, lane_, 64) : 0, &copy_,       \
                            name##_size_);                                                         \
        name##_join_(&copy_, room_);                                                               \
        if (SPARR_KNOWS_MEMBERS_ && sizeof(name##_item) <= 128) {                                  \
            name##_members_(&pieces_, room_, room_, room_);                                        \
            sparr_split_cells_(room_, name##_size_, &pieces_);                                     \
        }                                                                                          \
        return (const name##_item *)room_;                                                         \
    }                                                                                              \
    SPARR_INLINE_ const sparr_pieces_ *name##_pieces_(sparr_pieces_ *pieces_, sparr_block_ b_,     \
                                                      bool pure_, name##_kernel_ fn_,              \
                                                      const void *ctx_) {                          \
        if (!SPARR_SPLITS_CELLS_ || sizeof(name##_item) > 128) return NULL; /* slow to compile */  \
        name##_room_ before_, one_, other_;                                                        \
        const size_t lane_ = sparr_lowest_(b_.live);                                               \
        sparr_cells_ cells_;                                                                       \
        name##_fetch_(&b_, lane_, &cells_);                                                        \
        name##_join_(&cells_, &before_);                                                           \
        name##_join_(&cells_, &one_);                                                              \
        name##_join_(&cells_, &other_);                                                            \
        if (sparr_may_try_(pure_))                                                                 \
            fn_(SPARR_IN_(name##_item, one_), ctx_), fn_(SPARR_IN_(name##_item, other_), ctx_);    \
        name##_members_(pieces_, &before_, &one_, &other_);                                        \
        pieces_->copies |= !pure_;                                                                 \
        return pieces_;                                                                            \
    }                                                                                              \
    SPARR_DEFINE_ANY_LANES_(name)                                                                  \
    SPARR_DEFINE_TILE_VERDICTS_(name)

/* A pure kernel changes a copy of an item just as it changes the item. So once the holes of a tile
 * hold copies, they can run like items until something else changes the tile. The tile's stamp is
 * then the number of its items: any store zeroes it, and a delete makes the number wrong.
 *
 * A tile whose items are all at its front needs no donor. If it has a stamp, storage/closing.h has
 * put copies in its holes up to a multiple of eight. If GCC knew the table of bits, it would load
 * each lane's a turn early, and could then not vectorise a kernel that has a branch. */
#define SPARR_DEFINE_TILE_VERDICTS_(name)                                                   \
    SPARR_INLINE_ uint64_t name##_verdicts_(name *a_, sparr_block_ b_, bool pure_,          \
                                            name##_kernel_ fn_, const void *ctx_) {         \
        uint8_t *const stamp_ = name##_stamp_(a_, b_.first);                                \
        sparr_pieces_ found_;                                                               \
        const sparr_pieces_ *const pieces_ = name##_pieces_(&found_, b_, pure_, fn_, ctx_); \
        size_t count_ = sparr_popcount_(b_.live);                                           \
        if (name##_borrows_) {                                                              \
            const bool fills_ =                                                             \
                pure_ && name##_fills_holes_ && sparr_fills_vectors_(b_.live, true);        \
            if (SPARR_LIKELY_(fills_ && *stamp_ == count_))                                 \
                b_.live = SPARR_ALL_;                                                       \
            else                                                                            \
                *stamp_ = (uint8_t)(fills_ ? count_ : 0);                                   \
            return name##_any_lanes_(b_, pure_, pieces_, fn_, ctx_);                        \
        }                                                                                   \
        if (name##_has_stamps_ && !pure_) *stamp_ = 0;                                      \
        if (name##_has_stamps_ && *stamp_) count_ = sparr_round_up_(count_, 8);             \
        const uint32_t *bits_ = sparr_lane_bits_(true);                                     \
        uint32_t low_ = 0, high_ = 0;                                                       \
        SPARR_HIDE_FROM_GCC_(bits_);                                                        \
        SPARR_ONE_VECTOR_A_TURN_                                                            \
        for (size_t i_ = 0; i_ < count_; i_++) {                                            \
            const uint32_t verdict_ =                                                       \
                0 - (uint32_t)name##_lane_(&b_, 0, i_, NULL, pieces_, fn_, ctx_);           \
            low_ |= verdict_ & bits_[i_ + 32], high_ |= verdict_ & bits_[i_];               \
        }                                                                                   \
        return (uint64_t)high_ << 32 | low_;                                                \
    }
#else
#define SPARR_DEFINE_TILES_IN_SIMD_(name)
#endif
