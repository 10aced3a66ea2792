/* Rows, as a pass sees them. A function gets the item itself. */
#pragma once

#include "../simd/job.h"
#include "../storage/rows.h"
#include "../storage/visits.h"
#include "pass.h"

#define SPARR_DEFINE_ON_ROWS_(name)                                                            \
    SPARR_DESCRIBE_STORAGE_(name, SPARR_IN_ROWS_, SPARR_HOLES_ANYWHERE_, false);               \
    typedef char name##_room_;                                                                 \
    typedef void *SPARR_RESTRICT_ name##_memory_;                                              \
    SPARR_AT_SLOT_(name, uint8_t *, note_, (uint8_t *)NULL)                                    \
    SPARR_AT_SLOT_(name, const sparr_visit_ **, visits_, (const sparr_visit_ **)NULL)          \
    SPARR_INLINE_ const name##_item *name##_peek_(const sparr_block_ *b_, size_t lane_,        \
                                                  void *room_) {                               \
        (void)room_;                                                                           \
        return (const name##_item *)b_->bytes + lane_;                                         \
    }                                                                                          \
    SPARR_INLINE_ bool name##_visit_(name *a_, const sparr_block_ *b_, size_t lane_,           \
                                     sparr_visiting_ how_, name##_callback_ fn_, void *ctx_) { \
        (void)a_, (void)how_;                                                                  \
        return fn_((name##_item *)b_->bytes + lane_, ctx_);                                    \
    }                                                                                          \
    SPARR_IF_SIMD_(                                                                            \
        SPARR_INLINE_ sparr_storage_ name##_storage_(void) { return SPARR_STORAGE_OF_(name); })
