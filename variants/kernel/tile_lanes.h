/* One lane of a tile. It copies a slot's cells, puts an item together from them, calls the user's
 * function, and stores the cells that may have changed. Once all is inlined, the item lives in
 * registers, and unused cells are never loaded. */
#ifndef SPARR_KERNEL_TILE_LANES_H_
#define SPARR_KERNEL_TILE_LANES_H_

#include "../storage/tiles.h"
#include "engine.h"
#include "pieces.h"

/* The cells of an item that is not bulky. */
typedef struct {
    uint32_t at[128];
} sparr_cells_;

/* Copies a lane's cells, or the donor's if there is one and `hole` is all ones. */
SPARR_INLINE_ void sparr_cells_choose_(const uint32_t *cells, const sparr_cells_ *donor,
                                       uint32_t hole, sparr_cells_ *copy, size_t size) {
    SPARR_EACH_CELL_(
        size, copy->at[k_] = donor ? SPARR_UNLESS_HOLE_(cells[(size_t)64 * k_], hole, donor->at[k_])
                                   : cells[(size_t)64 * k_])
}

/* Puts a lane's item together in a room, or the donor's if the lane is a hole. */
SPARR_INLINE_ void sparr_cells_borrow_(const sparr_block_ *b, size_t lane,
                                       const sparr_cells_ *donor, void *room, size_t size) {
    sparr_cells_ copy;
    sparr_cells_choose_((const uint32_t *)b->bytes + lane, donor,
                        (uint32_t)sparr_hole_(b->live, lane, 64), &copy, size);
    sparr_cells_join_(&copy, 1, room, size);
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

/* Calls `fn_` on the lane whose first cell is at `cells_`, and declares its `verdict_`. pieces.h
 * explains the copies. */
#if SPARR_DEBUG_BUILD_
#define SPARR_CALL_ON_CELLS_(name, donor, hole, pieces)                                          \
    name##_room_ room_;                                                                          \
    SPARR_FETCH_CELLS_(cells_, &room_, sizeof(name##_item))                                      \
    const bool verdict_ = fn_(SPARR_IN_(name##_item, room_), ctx_);                              \
    if (!SPARR_SPELLED_(sizeof(name##_item)))                                                    \
        sparr_cells_store_(cells_, &room_, sizeof(name##_item));                                 \
    SPARR_32_CELLS_(SPARR_SPELLED_(sizeof(name##_item)),                                         \
                    SPARR_MEMCPY_(cells_ + (size_t)64 * k_, (char *)&room_ + (size_t)4 * k_, 4)) \
    (void)(donor), (void)(pieces);
#else
#define SPARR_CALL_ON_CELLS_(name, donor, hole, pieces)                                         \
    enum { size_ = sizeof(name##_item) };                                                       \
    name##_room_ joined_, copy_, twin_;                                                         \
    sparr_cells_ before_;                                                                       \
    const bool copies_ = (pieces) && (pieces)->copies;                                          \
    void *const room_ = copies_ ? &copy_ : &joined_;                                            \
    if (name##_bulky_) {                                                                        \
        sparr_cells_fetch_(cells_, &joined_, size_);                                            \
    } else {                                                                                    \
        sparr_cells_choose_(cells_, donor, (uint32_t)(hole), &before_, size_);                  \
        sparr_cells_join_(&before_, 1, &joined_, size_);                                        \
        sparr_split_cells_(&joined_, size_, pieces);                                            \
    }                                                                                           \
    if (copies_) SPARR_COPY_WHOLE_(&copy_, &joined_, sizeof copy_)                              \
    const bool verdict_ = fn_((name##_item *)room_, ctx_);                                      \
    if (copies_) SPARR_COPY_WHOLE_(&twin_, &copy_, sizeof copy_)                                \
    if (name##_bulky_)                                                                          \
        sparr_cells_store_(cells_, room_, size_);                                               \
    else                                                                                        \
        sparr_cells_put_back_(cells_, &before_, room_, copies_ ? &twin_ : room_, size_, pieces, \
                              name##_fills_holes_ && (donor) != NULL);
#endif

/* Calls fn once on each item of a tile. */
#define SPARR_DEFINE_TILE_JUDGE_(name, function, fn_type, ctx_type)                                \
    SPARR_INLINE_ uint64_t function(sparr_block_ b_, fn_type fn_, ctx_type ctx_) {                 \
        uint64_t verdicts_ = 0;                                                                    \
        for (uint64_t live_ = b_.live; live_;) {                                                   \
            const size_t lane_ = SPARR_LOWEST_(live_);                                             \
            live_ &= live_ - 1;                                                                    \
            uint32_t *const cells_ = (uint32_t *)b_.bytes + lane_;                                 \
            SPARR_CALL_ON_CELLS_(name, (const sparr_cells_ *)NULL, 0, (const sparr_pieces_ *)NULL) \
            SPARR_NOTE_VERDICT_(verdicts_, lane_, verdict_)                                        \
        }                                                                                          \
        return verdicts_;                                                                          \
    }

/* Defines the engine on tiles, and the judge of delete_if, whose function may have side effects and
 * so runs once on each item and on nothing else. In an item of up to 40 bytes, a hole keeps all of
 * the donor's cells, and not just those that change. Given two loops of 32 lanes, Clang would
 * wrongly find at run time that their cells overlap, and run them one by one. */
#define SPARR_DEFINE_TILE_LANES_(name)                                                             \
    SPARR_DEFINE_TILE_PEEK_(name)                                                                  \
    typedef sparr_cells_ name##_donor_;                                                            \
    typedef const sparr_pieces_ name##_aid_;                                                       \
    typedef bool (*name##_kernel_)(name##_item *, const void *);                                   \
    typedef bool (*name##_callback_)(name##_item *, void *);                                       \
    enum {                                                                                         \
        name##_bulky_ = SPARR_CELLS_BULKY_(sizeof(name##_item)),                                   \
        name##_fills_holes_ = !name##_bulky_ && sizeof(name##_item) <= 40,                         \
        name##_staged_ = false,                                                                    \
        name##_width_ = SPARR_GCC_ ? 32 : 64                                                       \
    };                                                                                             \
    SPARR_INLINE_ void name##_fetch_(const sparr_block_ *b_, size_t lane_, sparr_cells_ *donor_) { \
        sparr_cells_choose_((const uint32_t *)b_->bytes + lane_, NULL, 0, donor_,                  \
                            sizeof(name##_item));                                                  \
    }                                                                                              \
    SPARR_INLINE_ bool name##_lane_(const sparr_block_ *b_, size_t start_, size_t i_,              \
                                    const sparr_cells_ *donor_, name##_aid_ *pieces_,              \
                                    name##_kernel_ fn_, const void *ctx_) {                        \
        uint32_t *const cells_ = (uint32_t *)b_->bytes + start_ + i_;                              \
        SPARR_CALL_ON_CELLS_(name, donor_,                                                         \
                             donor_ ? sparr_hole_(b_->live >> start_, i_, name##_width_) : 0,      \
                             pieces_)                                                              \
        return verdict_;                                                                           \
    }                                                                                              \
    SPARR_DEFINE_TILE_JUDGE_(name, name##_bulky_judge_, name##_kernel_, const void *)              \
    SPARR_INLINE_ void name##_flush_(const sparr_block_ *b_, size_t start_,                        \
                                     name##_aid_ *pieces_) {                                       \
        (void)b_, (void)start_, (void)pieces_;                                                     \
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
    SPARR_INLINE_ void name##_loosen_(void *room_) {                                               \
        sparr_pieces_ pieces_;                                                                     \
        if (!SPARR_KNOWS_MEMBERS_ || sizeof(name##_item) > 128) return;                            \
        name##_members_(&pieces_, room_, room_, room_);                                            \
        sparr_split_cells_(room_, sizeof(name##_item), &pieces_);                                  \
    }                                                                                              \
    SPARR_INLINE_ name##_aid_ *name##_pieces_(sparr_pieces_ *pieces_, sparr_block_ b_,             \
                                              bool typed_, name##_kernel_ fn_, const void *ctx_) { \
        if (!SPARR_SPLITS_CELLS_ || sizeof(name##_item) > 128) return NULL; /* slow to compile */  \
        name##_room_ before_, one_, other_;                                                        \
        const size_t lane_ = sparr_lowest_(b_.live);                                               \
        name##_peek_(&b_, lane_, &before_), name##_peek_(&b_, lane_, &one_),                       \
            name##_peek_(&b_, lane_, &other_);                                                     \
        fn_(SPARR_IN_(name##_item, one_), ctx_), fn_(SPARR_IN_(name##_item, other_), ctx_);        \
        name##_members_(pieces_, &before_, &one_, &other_);                                        \
        pieces_->copies &= typed_;                                                                 \
        return pieces_;                                                                            \
    }                                                                                              \
    SPARR_DEFINE_ENGINE_(name, name##_engine_, )                                                   \
    SPARR_DEFINE_STAMPED_(name)                                                                    \
    SPARR_DEFINE_TILE_JUDGE_(name, name##_judge_, name##_callback_, void *)

/* A kernel leaves the donor's values in the holes of a tile. It has no side effects, so it goes on
 * to change those copies just as it changes the donor, and the tile can pass for a full one until
 * something else changes it. The tile's stamp says whether that has happened. It is the number of
 * items after such a run, any store zeroes it, and a delete makes the number wrong. It is zero
 * while a kernel runs, in case that throws. */
#define SPARR_DEFINE_STAMPED_(name)                                                                \
    SPARR_INLINE_ uint64_t name##_stamped_(uint8_t *stamp_, sparr_block_ b_, size_t vector_bytes_, \
                                           bool typed_, name##_kernel_ fn_, const void *ctx_) {    \
        const bool fills_ =                                                                        \
            name##_fills_holes_ && sparr_fills_vectors_(b_.live, vector_bytes_, true);             \
        const size_t count_ = fills_ ? sparr_popcount_(b_.live) : 0;                               \
        if (SPARR_LIKELY_(fills_ && *stamp_ == count_)) b_.live = SPARR_ALL_;                      \
        *stamp_ = 0;                                                                               \
        sparr_pieces_ pieces_;                                                                     \
        const uint64_t verdicts_ = name##_engine_(                                                 \
            b_, vector_bytes_, name##_pieces_(&pieces_, b_, typed_, fn_, ctx_), fn_, ctx_);        \
        *stamp_ = (uint8_t)count_;                                                                 \
        return verdicts_;                                                                          \
    }

/* The engine for a tile whose items are all at its front, and which so needs no donor. It runs
 * `count` lanes, of which any that are holes hold copies of an item. If GCC knew the table of bits,
 * it would load each lane's a turn early, and could then not vectorise a kernel that has a branch.
 */
#define SPARR_DEFINE_FRONT_(name)                                                            \
    SPARR_INLINE_ uint64_t name##_front_(sparr_block_ b_, size_t count_, name##_kernel_ fn_, \
                                         const void *ctx_) {                                 \
        if (name##_bulky_) return name##_bulky_judge_(b_, fn_, ctx_);                        \
        sparr_pieces_ pieces_;                                                               \
        name##_aid_ *const aid_ = name##_pieces_(&pieces_, b_, true, fn_, ctx_);             \
        const uint32_t *bits_ = sparr_lane_bits_(true);                                      \
        uint32_t low_ = 0, high_ = 0;                                                        \
        SPARR_HIDE_FROM_GCC_(bits_);                                                         \
        SPARR_ONE_VECTOR_A_TURN_                                                             \
        for (size_t i_ = 0; i_ < count_; i_++) {                                             \
            const uint32_t verdict_ =                                                        \
                0 - (uint32_t)name##_lane_(&b_, 0, i_, NULL, aid_, fn_, ctx_);               \
            low_ |= verdict_ & bits_[i_ + 32], high_ |= verdict_ & bits_[i_];                \
        }                                                                                    \
        return (uint64_t)high_ << 32 | low_;                                                 \
    }

#endif /* SPARR_KERNEL_TILE_LANES_H_ */
