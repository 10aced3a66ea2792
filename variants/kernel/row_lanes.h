/* Rows, as a pass sees them. A function gets the item itself, and only in the plain loop. */
#pragma once

#include "../storage/rows.h"
#include "lanes.h"

#define SPARR_DEFINE_ROW_LANES_(name)                                                           \
    SPARR_DESCRIBE_STORAGE_(name, SPARR_IN_ROWS_, false, false);                                \
    typedef char name##_room_, name##_exposed_;                                                 \
    typedef void *SPARR_RESTRICT_ name##_memory_;                                               \
    SPARR_INLINE_ const name##_item *name##_peek_(const sparr_block_ *b_, size_t lane_,         \
                                                  void *room_) {                                \
        return (void)room_, (const name##_item *)b_->bytes + lane_;                             \
    }                                                                                           \
    SPARR_INLINE_ bool name##_visit_(name *a_, const sparr_block_ *b_, size_t lane_,            \
                                     sparr_notice_ notice_, name##_callback_ fn_, void *ctx_) { \
        return (void)a_, (void)notice_, fn_((name##_item *)b_->bytes + lane_, ctx_);            \
    }                                                                                           \
    SPARR_NO_BORROWING_(name)

/* What the SIMD loops name, in an array that never runs them. */
#if SPARR_VECTOR_BYTES_
#define SPARR_NO_STRETCHES_(name)                                                                 \
    SPARR_INLINE_ void *name##_stretch_(sparr_pass_ *pass_) { return (void)pass_, (void *)NULL; } \
    SPARR_INLINE_ sparr_block_ name##_block_in_(void *memory_, const sparr_pass_ *pass_,          \
                                                size_t from_) {                                   \
        return (void)memory_, (void)pass_, (void)from_, sparr_no_block_();                        \
    }                                                                                             \
    SPARR_INLINE_ void name##_update_stretch_(void *memory_, sparr_pass_ *pass_, bool pure_,      \
                                              name##_kernel_ fn_, const void *ctx_) {             \
        (void)memory_, (void)pass_, (void)pure_, (void)fn_, (void)ctx_;                           \
    }
#else
#define SPARR_NO_STRETCHES_(name)
#endif
