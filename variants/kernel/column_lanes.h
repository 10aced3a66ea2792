/* Columns, as a pass sees them. A function gets a row that is gathered from the columns, and the
 * fields that it has changed are stored again. */
#pragma once

#include "../storage/columns.h"
#include "../storage/visits.h"
#include "lanes.h"

/* Macros to pass as the X of the user's FIELDS(X) list, which use the locals of the function that
 * they stand in. They name a column as a member of the array, so the compiler knows its true
 * alignment, even under #pragma pack. A field of over 256 bytes is bulky. It is stored even if it
 * is unchanged, which spares the stack a second copy of it. */
#define SPARR_OR_BULKY_(type, field) || sizeof(type) > 256
#define SPARR_FIELD_BYTES_(type, field) unsigned char field[sizeof(type) > 256 ? 1 : sizeof(type)];
#define SPARR_FIELD_NOTE_(type, field) \
    SPARR_MEMCPY_(before_.field, SPARR_ADDRESS_(row_->field), sizeof before_.field);
#define SPARR_FIELD_KEEP_(type, field)                                                        \
    if (sizeof(type) > 256 ||                                                                 \
        SPARR_MEMCMP_(before_.field, SPARR_ADDRESS_(row_->field), sizeof before_.field) != 0) \
        SPARR_FIELD_STORE_(type, field)

#define SPARR_END_COLUMN_VISIT_(FIELDS)                    \
    if (notice_ == SPARR_IN_THE_LIST_) a_->visits_ = NULL; \
    FIELDS(SPARR_FIELD_KEEP_)

/* The function may write to the columns itself, even in its own slot. */
#define SPARR_DEFINE_COLUMN_LANES_(name, FIELDS)                                                \
    SPARR_DESCRIBE_STORAGE_(name, SPARR_IN_COLUMNS_, false FIELDS(SPARR_OR_BULKY_), false);     \
    typedef SPARR_ROOM_(name##_item) name##_room_;                                              \
    typedef name name##_exposed_;                                                               \
    typedef void *name##_memory_;                                                               \
    SPARR_INLINE_ bool name##_visit_(name *a_, const sparr_block_ *b_, size_t lane_,            \
                                     sparr_notice_ notice_, name##_callback_ fn_, void *ctx_) { \
        const size_t slot_ = b_->first + lane_;                                                 \
        name##_room_ room_;                                                                     \
        name##_item *const row_ = SPARR_IN_(name##_item, room_);                                \
        struct {                                                                                \
            FIELDS(SPARR_FIELD_BYTES_)                                                          \
        } before_;                                                                              \
        bool verdict_;                                                                          \
        FIELDS(SPARR_FIELD_LOAD_)                                                               \
        FIELDS(SPARR_FIELD_NOTE_)                                                               \
        const sparr_visit_ visit_ = {slot_, row_, NULL, 0};                                     \
        if (notice_ == SPARR_IN_THE_LIST_) a_->visits_ = &visit_;                               \
        SPARR_ON_THROW_(verdict_ = fn_(row_, ctx_), SPARR_END_COLUMN_VISIT_(FIELDS));           \
        SPARR_END_COLUMN_VISIT_(FIELDS)                                                         \
        return verdict_;                                                                        \
    }                                                                                           \
    SPARR_NO_BORROWING_(name)                                                                   \
    SPARR_DEFINE_COLUMNS_IN_SIMD_(name, FIELDS)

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
    if (size == 8) return SPARR_MEMCPY_(&x, a, 8), SPARR_MEMCPY_(&y, b, 8), x ^ y;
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

/* Without AVX2, choosing costs as much as a light kernel, so a few holes are quicker to overwrite
 * with the donor. */
SPARR_INLINE_ bool sparr_worth_filling_(uint64_t live, size_t item_size) {
    return SPARR_VECTOR_BYTES_ == 16 && live != SPARR_ALL_ &&
           sparr_popcount_(~live) * item_size <= 256;
}

/* `row_` is loaded first, or GCC would read a struct's first float as the integer that
 * SPARR_UNTOUCHED_ compares, and could not vectorise it along with the others. */
#define SPARR_FIELD_BORROW_(type, field)                                                       \
    if (donor_)                                                                                \
        sparr_field_choose_(SPARR_ADDRESS_(row_->field), SPARR_ADDRESS_(a_->col.field[slot_]), \
                            hole_, SPARR_ADDRESS_(donors_row_->field), sizeof(type),           \
                            SPARR_ALIGN_OF_(type));                                            \
    else                                                                                       \
        row_->field = a_->col.field[slot_];                                                    \
    before_->field = row_->field;
#define SPARR_FIELD_RETURN_(type, field) \
    if (!SPARR_UNTOUCHED_(before_->field, row_->field)) SPARR_FIELD_STORE_(type, field)

#define SPARR_DEFINE_COLUMNS_IN_SIMD_(name, FIELDS)                                            \
    enum { name##_fills_holes_ = false, name##_width_ = 32 };                                  \
    typedef SPARR_ROOM_OF_(name##_item, sizeof(name##_item) + 4) name##_donor_;                \
    SPARR_INLINE_ void name##_fetch_(const sparr_block_ *b_, size_t lane_,                     \
                                     name##_donor_ *donor_) {                                  \
        name##_peek_(b_, lane_, donor_);                                                       \
    }                                                                                          \
    SPARR_INLINE_ bool name##_lane_(const sparr_block_ *b_, size_t start_, size_t i_,          \
                                    const name##_donor_ *donor_, const sparr_pieces_ *pieces_, \
                                    name##_kernel_ fn_, const void *ctx_) {                    \
        name *const a_ = ((void)pieces_, (name *)b_->bytes);                                   \
        const size_t slot_ = b_->first + start_ + i_;                                          \
        const int32_t hole_ = donor_ ? sparr_hole_(b_->live >> start_, i_, name##_width_) : 0; \
        const name##_item *const donors_row_ = (const name##_item *)(const void *)donor_;      \
        name##_donor_ one_, other_;                                                            \
        name##_item *const row_ = SPARR_IN_(name##_item, one_);                                \
        name##_item *const before_ = SPARR_IN_(name##_item, other_);                           \
        FIELDS(SPARR_FIELD_BORROW_)                                                            \
        const bool verdict_ = fn_(row_, ctx_);                                                 \
        FIELDS(SPARR_FIELD_RETURN_)                                                            \
        return verdict_;                                                                       \
    }                                                                                          \
    SPARR_DEFINE_ANY_LANES_(name)                                                              \
    SPARR_INLINE_ uint64_t name##_verdicts_(name *a_, sparr_block_ b_, bool pure_,             \
                                            name##_kernel_ fn_, const void *ctx_) {            \
        name##_donor_ donor_;                                                                  \
        if (sparr_worth_filling_(b_.live, sizeof(name##_item))) {                              \
            name##_fetch_(&b_, sparr_lowest_(b_.live), &donor_);                               \
            for (uint64_t holes_ = ~b_.live; holes_;)                                          \
                name##_by_field_store_(b_, sparr_pop_lowest_(&holes_), 1, &donor_, 0);         \
            b_.live = SPARR_ALL_;                                                              \
        }                                                                                      \
        return (void)a_, name##_any_lanes_(b_, pure_, NULL, fn_, ctx_);                        \
    }
#else
#define SPARR_DEFINE_COLUMNS_IN_SIMD_(name, FIELDS)
#endif
