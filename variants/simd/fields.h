/* One lane of columns, in a SIMD loop. Each field is copied by name, so that the compiler can tell
 * the columns apart. */
#pragma once

#include "../storage/columns.h"
#include "lanes.h"

#if SPARR_VECTOR_BYTES_
/* Copies a field from the donor if `hole` is -1, and from its own slot if 0. A number is chosen
 * whole, and a small struct cell by cell, which may overwrite the four bytes after `out`. */
SPARR_INLINE_ void sparr_field_choose_(void *out, const void *own, int32_t hole, const void *donor,
                                       size_t size, size_t align) {
#define SPARR_CHOOSE_AS_(type)                                                \
    if (size == sizeof(type)) {                                               \
        type a, b;                                                            \
        SPARR_MEMCPY_(&a, own, sizeof a), SPARR_MEMCPY_(&b, donor, sizeof b); \
        a = (type)SPARR_UNLESS_HOLE_(a, hole, b);                             \
        SPARR_MEMCPY_(out, &a, sizeof a);                                     \
        return;                                                               \
    }
#define SPARR_CHOSEN_(k)                                                                        \
    ((size_t)4 * (k) < size ? SPARR_UNLESS_HOLE_(sparr_cell_get_(own, size, k), (uint32_t)hole, \
                                                 sparr_cell_get_(donor, size, k))               \
                            : 0)
    if (align == 4 && size > 4 && size <= 16) {
        if (size > 8) sparr_pair_set_(out, 1, SPARR_CHOSEN_(2), SPARR_CHOSEN_(3), true);
        sparr_pair_set_(out, 0, SPARR_CHOSEN_(0), SPARR_CHOSEN_(1), true);
        return;
    }
    SPARR_CHOOSE_AS_(int8_t)
    SPARR_CHOOSE_AS_(int16_t)
    SPARR_CHOOSE_AS_(int32_t)
    SPARR_CHOOSE_AS_(int64_t)
    SPARR_MEMCPY_(out, hole ? donor : own, size);
}

/* The bits that differ in any cell of two values of up to 128 bytes. */
SPARR_INLINE_ uint32_t sparr_differ_(const void *a, const void *b, size_t size) {
    uint32_t bits = 0;
    SPARR_32_CELLS_(size, bits |= sparr_cell_get_(a, size, k_) ^ sparr_cell_get_(b, size, k_))
    return bits;
}

/* The same for up to 256 bytes. A double is compared whole, so that it can stay in a register. */
SPARR_INLINE_ uint64_t sparr_differ_wide_(const void *a, const void *b, size_t size) {
    uint64_t x, y;
    if (size == 8) {
        SPARR_MEMCPY_(&x, a, 8);
        SPARR_MEMCPY_(&y, b, 8);
        return x ^ y;
    }
    if (size <= 128) return sparr_differ_(a, b, size);
    return sparr_differ_(a, b, 128) |
           sparr_differ_((const char *)a + 128, (const char *)b + 128, size - 128);
}

/* Whether the compiler can tell that a kernel left a field as it was. It then drops the field's
 * store, and so its load. The comparison is only reasoned about, and never runs. */
#define SPARR_UNTOUCHED_(a, b) sparr_proven_zero_(SPARR_DIFFERENCE_(a, b))
#define SPARR_DIFFERENCE_(a, b)                                            \
    (sizeof(a) <= 4 ? sparr_cell_get_(SPARR_ADDRESS_(a), sizeof(a), 0) ^   \
                          sparr_cell_get_(SPARR_ADDRESS_(b), sizeof(a), 0) \
                    : sparr_differ_wide_(SPARR_ADDRESS_(a), SPARR_ADDRESS_(b), sizeof(a)))

/* `row_` is loaded first, or GCC would read a struct's first float as the integer that
 * SPARR_UNTOUCHED_ compares, and could not vectorise it along with the others. */
#define SPARR_FIELD_BORROW_(type, field)                                                       \
    if (donor_)                                                                                \
        sparr_field_choose_(SPARR_ADDRESS_(row_->field), SPARR_ADDRESS_(a_->col.field[slot_]), \
                            sparr_hole_(donor_, lane_), SPARR_ADDRESS_(donors_row_->field),    \
                            sizeof(type), SPARR_ALIGN_OF_(type));                              \
    else                                                                                       \
        row_->field = a_->col.field[slot_];                                                    \
    before_->field = row_->field;
#define SPARR_FIELD_RETURN_(type, field) \
    if (!SPARR_UNTOUCHED_(before_->field, row_->field)) SPARR_FIELD_STORE_(type, field)

#define SPARR_DEFINE_COLUMNS_FOR_SIMD_(name, FIELDS)                                              \
    SPARR_THUNK_ void name##_load_row_(const sparr_block_ *b_, size_t lane_, void *room_) {       \
        name##_peek_(b_, lane_, room_);                                                           \
    }                                                                                             \
    SPARR_THUNK_ bool name##_update_row_(const sparr_block_ *b_, size_t lane_,                    \
                                         const sparr_donor_ *donor_, sparr_kernel_ fn_,           \
                                         const void *ctx_) {                                      \
        name *const a_ = (name *)b_->bytes;                                                       \
        const size_t slot_ = b_->first + lane_;                                                   \
        const name##_item *const donors_row_ = donor_ ? (const name##_item *)donor_->item : NULL; \
        SPARR_ROOM_OF_(name##_item, sizeof(name##_item) + 4) one_, other_;                        \
        name##_item *const row_ = SPARR_IN_(name##_item, one_);                                   \
        name##_item *const before_ = SPARR_IN_(name##_item, other_);                              \
        FIELDS(SPARR_FIELD_BORROW_)                                                               \
        const bool dies_ = fn_(row_, NULL, NULL, 0, ctx_);                                        \
        FIELDS(SPARR_FIELD_RETURN_)                                                               \
        return dies_;                                                                             \
    }                                                                                             \
    SPARR_INLINE_ sparr_storage_ name##_storage_(void) {                                          \
        sparr_storage_ storage_ = SPARR_STORAGE_OF_(name);                                        \
        storage_.columns_size = sizeof(name);                                                     \
        storage_.peek = name##_load_row_;                                                         \
        storage_.update = name##_update_row_;                                                     \
        return storage_;                                                                          \
    }
#endif
