/* ColumnSA: a bitmap and columns, at BitmapSA's costs, with an update that runs in SIMD. */
#pragma once

#include "api/families.h"
#include "kernel/column_lanes.h"

/* Declares the type `name`, which has the array col.field of N slots for each X(type, field) of
 * FIELDS(X), and `name_item`, a struct of those fields. It is empty when all zero bytes, and needs
 * an alignment of 64.
 *
 * Unlike an array of rows, the struct stays under the user's #pragma pack, if any. It may then be a
 * member of a packed struct, where vector loads that need alignment would crash. */
#define SPARR_COLUMNS(name, FIELDS, N)                                            \
    SPARR_BEGIN_PACKED_(                                                          \
        name, struct name##_item { FIELDS(SPARR_FIELD_MEMBER_) });                \
    SPARR_CAPACITY_(name, N);                                                     \
    struct SPARR_ALIGNED_TO_4_ name {                                             \
        SPARR_BITMAP_MEMBERS_(name);                                              \
        const sparr_visit_ *visits_;                                              \
        struct {                                                                  \
            SPARR_COLUMN_MEMBERS_(FIELDS, SPARR_COLUMN_LENGTH_(name##_capacity_)) \
        } col;                                                                    \
    };                                                                            \
    SPARR_UNPACK_                                                                 \
    SPARR_FIXED_BITMAP_(name)                                                     \
    SPARR_PLACE_(name, a_)                                                        \
    SPARR_DEFINE_COLUMN_VISITS_(name)                                             \
    SPARR_DEFINE_COLUMN_STORAGE_(name, FIELDS)                                    \
    SPARR_DEFINE_COLUMN_LANES_(name, FIELDS)                                      \
    SPARR_BITMAP_LANES_(name, name##_by_field_, 0, sizeof *a_)                    \
    SPARR_DEFINE_BLOCK_LOOP_(name)                                                \
    SPARR_END_(name)

#define SPARR_DEFINE_COLUMN_VISITS_(name)                                                 \
    SPARR_INLINE_ void name##_written_(name *a_, size_t slot_) { (void)a_, (void)slot_; } \
    SPARR_INLINE_ void *name##_visited_(const name *a_, size_t slot_, bool to_write_) {   \
        return (void)to_write_, sparr_visited_copy_(a_->visits_, slot_);                  \
    }                                                                                     \
    SPARR_INLINE_ bool name##_is_idle_(const name *a_) { return !a_->visits_; }

/* The state of SPARR_FOREACH_BLOCK. */
#define SPARR_DEFINE_BLOCK_LOOP_(name)                                    \
    typedef sparr_block_ name##_must_be_a_ColumnSA_for_blocks_;           \
    SPARR_INLINE_ sparr_block_ name##_after_(sparr_block_ b_) {           \
        return name##_block_((const name *)b_.bytes, b_.end, SPARR_NONE); \
    }
