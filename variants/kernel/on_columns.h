/* Columns, as a pass sees them. A function gets a row that is gathered from the columns, and the
 * fields that it has changed are stored again. */
#pragma once

#include "../simd/fields.h"
#include "../storage/visits.h"
#include "pass.h"

/* Macros to pass as the X of the user's FIELDS(X) list, which use the locals of the function that
 * they stand in. They name a column as a member of the array, so the compiler knows its true
 * alignment, even under #pragma pack. A field of over 256 bytes is bulky. It is stored even if it
 * is unchanged, which spares the stack a second copy of it. */
#define SPARR_OR_BULKY_(type, field) || sizeof(type) > 256
#define SPARR_FIELD_BYTES_(type, field) unsigned char field[sizeof(type) > 256 ? 1 : sizeof(type)];
#define SPARR_FIELD_REMEMBER_(type, field) \
    SPARR_MEMCPY_(before_.field, SPARR_ADDRESS_(row_->field), sizeof before_.field);
#define SPARR_FIELD_KEEP_(type, field)                                                        \
    if (sizeof(type) > 256 ||                                                                 \
        SPARR_MEMCMP_(before_.field, SPARR_ADDRESS_(row_->field), sizeof before_.field) != 0) \
        SPARR_FIELD_STORE_(type, field)

#define SPARR_END_COLUMN_VISIT_(FIELDS)            \
    if (how_ == SPARR_LISTED_) a_->visits_ = NULL; \
    FIELDS(SPARR_FIELD_KEEP_)

/* The function may write to the columns itself, even in its own slot. */
#define SPARR_DEFINE_ON_COLUMNS_(name, FIELDS)                                                 \
    SPARR_DESCRIBE_STORAGE_(name, SPARR_IN_COLUMNS_, SPARR_HOLES_ANYWHERE_,                    \
                            false FIELDS(SPARR_OR_BULKY_));                                    \
    typedef SPARR_ROOM_(name##_item) name##_room_;                                             \
    typedef void *name##_memory_;                                                              \
    SPARR_AT_SLOT_(name, uint8_t *, note_, (uint8_t *)NULL)                                    \
    SPARR_AT_SLOT_(name, const sparr_visit_ **, visits_, &a_->visits_)                         \
    SPARR_INLINE_ bool name##_visit_(name *a_, const sparr_block_ *b_, size_t lane_,           \
                                     sparr_visiting_ how_, name##_callback_ fn_, void *ctx_) { \
        const size_t slot_ = b_->first + lane_;                                                \
        name##_room_ room_;                                                                    \
        name##_item *const row_ = SPARR_IN_(name##_item, room_);                               \
        const sparr_visit_ visit_ = {slot_, 1, row_, 0, NULL};                                 \
        struct {                                                                               \
            FIELDS(SPARR_FIELD_BYTES_)                                                         \
        } before_;                                                                             \
        bool result_;                                                                          \
        FIELDS(SPARR_FIELD_LOAD_)                                                              \
        FIELDS(SPARR_FIELD_REMEMBER_)                                                          \
        if (how_ == SPARR_LISTED_) a_->visits_ = &visit_;                                      \
        SPARR_ON_THROW_(result_ = fn_(row_, ctx_), SPARR_END_COLUMN_VISIT_(FIELDS));           \
        SPARR_END_COLUMN_VISIT_(FIELDS)                                                        \
        return result_;                                                                        \
    }                                                                                          \
    SPARR_IF_SIMD_(SPARR_DEFINE_COLUMNS_FOR_SIMD_(name, FIELDS))
