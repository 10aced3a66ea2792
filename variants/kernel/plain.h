/* The plain loop, which defines what a kernel does. Callbacks, rows, bulky items, debug builds and
 * unknown compilers all take it. */
#pragma once

#include "../simd/proof.h"
#include "pass.h"

/* Does `step` for each `lane` of the mask `live`, which it uses up. Rows gain from counting along
 * the runs of a mask that has few holes. */
#define SPARR_EACH_LANE_(name, live, lane, step)                                    \
    if (name##_has_rows_ && !SPARR_TRICK_NO_CALLS_ && live == SPARR_ALL_) {         \
        SPARR_UNROLL_MORE_                                                          \
        for (size_t lane = 0; lane < 64; lane++) step                               \
    } else if (name##_has_rows_ && !SPARR_TRICK_NO_CALLS_ && sparr_dense_(live)) {  \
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

/* For each item of a pass over `a`, which is lane `lane_` of the block `b_`, sets `result_` to the
 * user's `call` and does `then`. The call may delete later items of its block. So each is looked up
 * again, unless the compiler can tell that the call leaves the count alone. */
#define SPARR_EACH_ITEM_(name, a, pass, call, then)                                \
    const size_t *const count_ = name##_counter_(a);                               \
    SPARR_EACH_BLOCK_(name, a, b_, (pass)->begin, (pass)->end) {                   \
        uint64_t live_ = sparr_lanes_below_(b_, (pass)->end);                      \
        bool may_delete_ = false;                                                  \
        SPARR_EACH_LANE_(name, live_, lane_, {                                     \
            if (may_delete_ && !name##_still_live_(a, b_.first + lane_)) continue; \
            const size_t before_ = *count_;                                        \
            const bool result_ = call;                                             \
            may_delete_ = may_delete_ || !SPARR_PROVEN_ZERO_(before_ ^ *count_);   \
            then                                                                   \
        })                                                                         \
    }

/* That loop for an update, which condemns the items for which `fn` is true. */
#define SPARR_DEFINE_UPDATE_SINGLY_(name)                                                   \
    SPARR_DEFINE_IS_ISOLATED_(name)                                                         \
    SPARR_INLINE_ void name##_update_singly_(sparr_pass_ *pass_, name##_callback_ fn_,      \
                                             sparr_visiting_ how_) {                        \
        name *const a_ = (name *)pass_->array;                                              \
        void *const ctx_ = (void *)pass_->ctx;                                              \
        SPARR_EACH_ITEM_(name, a_, pass_, name##_visit_(a_, &b_, lane_, how_, fn_, ctx_), { \
            if (SPARR_LIKELY_(!result_)) continue;                                          \
            if (may_delete_ && !name##_still_live_(a_, b_.first + lane_)) continue;         \
            name##_condemn_(pass_, b_.first, (uint64_t)1 << lane_, 1);                      \
        })                                                                                  \
    }

#define SPARR_DEFINE_DELETE_IF_(name)                                                     \
    /* Calls `bool fn(name_item *, void *ctx)` once on each item, which it may change. */ \
    /* Deletes those for which it returns true, and says how many. */                     \
    SPARR_INLINE_ size_t name##_delete_if(name *a_, name##_callback_ fn_, void *ctx_) {   \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_DELETING_, a_, ctx_);                    \
        if (!name##_open_(&pass_)) return 0;                                              \
        SPARR_ON_THROW_(name##_update_each_(&pass_, fn_), name##_close_(&pass_));         \
        return name##_close_(&pass_);                                                     \
    }
