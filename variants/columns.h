/* ColumnSA: a bitmap and columns, at BitmapSA's costs, with an update that runs in SIMD. */
#pragma once

#include "api/families.h"
#include "kernel/on_columns.h"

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
    SPARR_AT_SLOT_(name, void *, place_, a_)                                      \
    SPARR_DEFINE_COLUMN_STORAGE_(name, FIELDS)                                    \
    SPARR_DEFINE_ON_COLUMNS_(name, FIELDS)                                        \
    SPARR_BITMAP_VALUES_(name, name##_by_field_, sizeof *a_)                      \
    SPARR_DEFINE_BLOCK_LOOP_(name)                                                \
    SPARR_END_(name)

/* The state of SPARR_FOREACH_BLOCK. */
#define SPARR_DEFINE_BLOCK_LOOP_(name)                                            \
    typedef sparr_block_ name##_must_be_a_ColumnSA_for_blocks_;                   \
    SPARR_INLINE_ sparr_block_ name##_block_from_(const name *a_, size_t from_) { \
        SPARR_OBSERVE_(name);                                                     \
        return name##_block_(a_, from_, SPARR_NONE);                              \
    }                                                                             \
    SPARR_INLINE_ sparr_block_ name##_after_(sparr_block_ b_) {                   \
        return name##_block_from_((const name *)b_.bytes, b_.end);                \
    }
