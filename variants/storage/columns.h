/* Storage as columns: one array for each field of the item, in the member `col`. An item has no
 * address, and is gathered into a row on the stack. Each column is 64-byte aligned and a whole
 * number of blocks long, so that a loop over a block needs no tail. */
#pragma once

#include "../base/block.h"

/* The slots in a column: an odd number of blocks. A cache picks a line's set from the low bits of
 * its address, so columns whose length is a multiple of a large power of two would all compete for
 * one set. With an odd length, which columns share a set does not depend on the capacity. */
#define SPARR_COLUMN_LENGTH_(capacity) ((SPARR_WORDS_(capacity) | 1) * 64)

/* Macros to pass as the X of the user's FIELDS(X) list. Each uses the locals of the function that
 * it stands in. */
#define SPARR_FIELD_MEMBER_(type, field) type field;
#define SPARR_FIELD_COLUMN_(type, field) SPARR_LINE_ALIGNED_ type field
#define SPARR_FIELD_LOAD_(type, field)                                               \
    SPARR_MEMCPY_(SPARR_ADDRESS_(row_->field), SPARR_ADDRESS_(a_->col.field[slot_]), \
                  sizeof row_->field);
#define SPARR_FIELD_STORE_(type, field) a_->col.field[slot_] = row_->field;
#define SPARR_FIELD_XOR_(type, field) \
    sparr_xor_(SPARR_ADDRESS_(row_->field), SPARR_ADDRESS_(a_->col.field[b_.first]), sizeof(type));
#define SPARR_FIELD_MOVE_(type, field)                       \
    SPARR_MEMCPY_(SPARR_ADDRESS_(a_->col.field[one_.first]), \
                  SPARR_ADDRESS_(b_->col.field[other_.first]), count_ * sizeof a_->col.field[0]);

/* Refuses a field that is an array. The typedef fails for an array type, which no function may
 * return, and the assertion for X(float, p[3]), since the offset of p[3] is not 0. The check stands
 * in store_, because tcc reads only the inline functions that a program uses. */
#define SPARR_FIELD_CHECK_(type, field)                                                         \
    {                                                                                           \
        typedef type field_must_not_be_an_array_type_(void);                                    \
        struct alone_ {                                                                         \
            type field;                                                                         \
        };                                                                                      \
        SPARR_STATIC_ASSERT_(offsetof(struct alone_, field) == 0, field_must_not_be_an_array_); \
    }

/* Declares one array of `length` for each field. The user's X(type, field) has no place for the
 * length, so the "[length];" that ends one column is passed in as the start of the next one's X. A
 * bit-field of width 0, which takes no room, absorbs the first. With two fields, the result is:
 *
 *     unsigned : 0 * sizeof ""[length];
 *     float x[length];
 *     float y[length]; */
#define SPARR_COLUMN_MEMBERS_(FIELDS, length)                      \
    unsigned : 0 * sizeof "" FIELDS([length]; SPARR_FIELD_COLUMN_) \
    [length];

/* Defines the functions of a storage, which base/block.h explains, under the prefix
 * name##_by_field_. A block's bytes are the array itself. load_ zeroes a row's padding. */
#define SPARR_DEFINE_COLUMN_STORAGE_(name, FIELDS)                                          \
    SPARR_INLINE_ void name##_by_field_load_(sparr_block_ b_, size_t lane_, size_t count_,  \
                                             void *items_, size_t size_) {                  \
        const name *const a_ = (const name *)b_.bytes;                                      \
        name##_item *row_ = (name##_item *)items_;                                          \
        for (size_t slot_ = b_.first + lane_; count_--; slot_++, row_++) {                  \
            SPARR_MEMSET_(row_, 0, size_);                                                  \
            FIELDS(SPARR_FIELD_LOAD_)                                                       \
        }                                                                                   \
    }                                                                                       \
    SPARR_INLINE_ const name##_item *name##_peek_(const sparr_block_ *b_, size_t lane_,     \
                                                  void *room_) {                            \
        const name *const a_ = (const name *)b_->bytes;                                     \
        const size_t slot_ = b_->first + lane_;                                             \
        name##_item *const row_ = (name##_item *)room_;                                     \
        FIELDS(SPARR_FIELD_LOAD_)                                                           \
        return row_;                                                                        \
    }                                                                                       \
    SPARR_INLINE_ void name##_by_field_store_(sparr_block_ b_, size_t lane_, size_t count_, \
                                              const void *items_, size_t size_) {           \
        FIELDS(SPARR_FIELD_CHECK_)                                                          \
        name *const a_ = (name *)b_.bytes;                                                  \
        (void)size_;                                                                        \
        const name##_item *row_ = (const name##_item *)items_;                              \
        for (size_t slot_ = b_.first + lane_; count_--; slot_++, row_++) {                  \
            FIELDS(SPARR_FIELD_STORE_)                                                      \
        }                                                                                   \
    }                                                                                       \
    SPARR_INLINE_ void name##_by_field_move_(sparr_block_ one_, sparr_block_ other_,        \
                                             size_t count_, size_t size_) {                 \
        name *const a_ = (name *)one_.bytes, *const b_ = (name *)other_.bytes;              \
        (void)size_;                                                                        \
        FIELDS(SPARR_FIELD_MOVE_)                                                           \
    }                                                                                       \
    SPARR_INLINE_ void name##_by_field_xor_(sparr_block_ b_, void *item_, size_t size_) {   \
        const name *const a_ = (const name *)b_.bytes;                                      \
        (void)size_;                                                                        \
        name##_item *const row_ = (name##_item *)item_;                                     \
        FIELDS(SPARR_FIELD_XOR_)                                                            \
    }
