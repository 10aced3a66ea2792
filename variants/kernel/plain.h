/* The plain loop of an update, which defines its result. Callbacks run in it too. */
#pragma once

#include "pass.h"
#include "proof.h"

/* Does `step` for each `lane` of the mask `live`, which it uses up. Rows gain from counting along
 * the runs of a mask that has few holes. */
#define SPARR_EACH_LANE_(name, live, lane, step)                                    \
    if (name##_has_rows_ && !SPARR_DEBUG_BUILD_ && live == SPARR_ALL_) {            \
        SPARR_UNROLL_MORE_                                                          \
        for (size_t lane = 0; lane < 64; lane++) step                               \
    } else if (name##_has_rows_ && !SPARR_DEBUG_BUILD_ && sparr_dense_(live)) {     \
        while (live) {                                                              \
            const size_t low_ = sparr_lowest_(live), high_ = sparr_pop_run_(&live); \
            SPARR_UNROLL_                                                           \
            for (size_t lane = low_; lane <= high_; lane++) step                    \
        }                                                                           \
    } else {                                                                        \
        while (live) {                                                              \
            const size_t lane = SPARR_LOWEST_(live);                                \
            live &= live - 1;                                                       \
            step                                                                    \
        }                                                                           \
    }

/* A callback has no SIMD loop, but on tiles its item can still stay in registers. */
#if SPARR_VECTOR_BYTES_
#define SPARR_DEFINE_IS_ISOLATED_(name)                                                 \
    SPARR_INLINE_ sparr_proof_ name##_proof_of_(const name *a_, name##_callback_ fn_) { \
        enum { size_ = name##_has_simd_ ? sizeof(name##_item) : 1 };                    \
        SPARR_ROOM_OF_(name##_item, size_) room_;                                       \
        SPARR_PROVE_(name##_counter_(a_),                                               \
                     (SPARR_MEMCPY_(&room_, any_item_, size_),                          \
                      fn_(SPARR_IN_(name##_item, room_), sparr_unconst_(any_ctx_))))    \
        return (void)result_, proof_;                                                   \
    }                                                                                   \
    SPARR_INLINE_ bool name##_is_isolated_(const name *a_, name##_callback_ fn_) {      \
        return name##_has_simd_ && name##_proof_of_(a_, fn_) != SPARR_UNPROVEN_;        \
    }
#else
#define SPARR_DEFINE_IS_ISOLATED_(name)                                            \
    SPARR_INLINE_ bool name##_is_isolated_(const name *a_, name##_callback_ fn_) { \
        return (void)a_, (void)fn_, false;                                         \
    }
#endif

/* The function may delete items of its own block. So each is looked up again, unless the compiler
 * can tell that the function leaves the count alone. */
#define SPARR_DEFINE_PLAIN_UPDATE_(name)                                                 \
    SPARR_DEFINE_IS_ISOLATED_(name)                                                      \
    SPARR_INLINE_ void name##_update_plainly_(sparr_pass_ *pass_, bool isolated_,        \
                                              name##_callback_ fn_) {                    \
        name *const a_ = (name *)pass_->array;                                           \
        const size_t *const count_ = name##_counter_(a_);                                \
        const sparr_notice_ notice_ = isolated_         ? SPARR_UNNOTICED_               \
                                      : pass_->is_range ? SPARR_IN_THE_STAMP_            \
                                                        : SPARR_IN_THE_LIST_;            \
        void *const ctx_ = sparr_unconst_(pass_->ctx);                                   \
        SPARR_EACH_BLOCK_(name, a_, b_, pass_->begin, pass_->end) {                      \
            uint64_t live_ = sparr_lanes_below_(b_, pass_->end);                         \
            bool unsure_ = false;                                                        \
            SPARR_EACH_LANE_(name, live_, lane_, {                                       \
                if (unsure_ && !name##_still_live_(a_, b_.first + lane_)) continue;      \
                const size_t before_ = *count_;                                          \
                const bool verdict_ = name##_visit_(a_, &b_, lane_, notice_, fn_, ctx_); \
                unsure_ = unsure_ || !SPARR_PROVEN_ZERO_(before_ ^ *count_);             \
                if (SPARR_LIKELY_(!verdict_)) continue;                                  \
                if (unsure_ && !name##_still_live_(a_, b_.first + lane_)) continue;      \
                name##_condemn_(pass_, b_.first, (uint64_t)1 << lane_, 1);               \
            })                                                                           \
        }                                                                                \
    }
