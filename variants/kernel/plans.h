/* ColumnSA's update, a block of 64 slots at a time, by the plan that suits the block's holes. The
 * kernel may only see live values, so a hole borrows those of a donor, the block's first item. */
#ifndef SPARR_KERNEL_PLANS_H_
#define SPARR_KERNEL_PLANS_H_

#include "../api/sweep.h"
#include "groups.h"

typedef enum {
    SPARR_FILL_, /* few holes or none: store the donor in each, then run all lanes */
    SPARR_MASK_, /* run all lanes, choosing between a slot and the donor in registers */
    SPARR_SCAN_  /* few items: visit them one by one */
} sparr_block_plan_;

/* Each limit is where one plan overtook another in the benchmark. A row that is not all narrow
 * fields cannot be masked. Its wide fields are often not in the cache, so it is filled less
 * readily. */
SPARR_INLINE_ sparr_block_plan_ sparr_plan_block_(uint64_t live, size_t item_size, bool narrow) {
    if (live == SPARR_ALL_) return SPARR_FILL_;
    const size_t count = sparr_popcount_(live);
    if (count <= (SPARR_VECTOR_BYTES_ == 32 ? 12 : 28)) return SPARR_SCAN_;
    if ((64 - count) * item_size <= (narrow ? 256U : 64U)) return SPARR_FILL_;
    return narrow ? SPARR_MASK_ : SPARR_SCAN_;
}

#define SPARR_AND_NARROW_(type, field) &&SPARR_NARROW_(sizeof(type))
#define SPARR_OR_BULKY_(type, field) || SPARR_BULKY_(sizeof(type))

/* Defines a function for each plan, and the judge of a sweep, which picks one. Each runs the kernel
 * on one block and returns the verdicts as a mask. */
#define SPARR_DEFINE_PLANS_(name, FIELDS)                                                          \
    enum {                                                                                         \
        name##_narrow_ = true FIELDS(SPARR_AND_NARROW_),                                           \
        name##_bulky_ = false FIELDS(SPARR_OR_BULKY_)                                              \
    };                                                                                             \
    SPARR_INLINE_ uint64_t name##_fill_(name *a_, size_t first_, uint64_t live_,                   \
                                        name##_kernel_ kernel_, const void *ctx_) {                \
        if (~live_) {                                                                              \
            name##_item donor_;                                                                    \
            name##_load_(a_, first_ + sparr_lowest_(live_), &donor_);                              \
            for (uint64_t holes_ = ~live_; holes_; holes_ &= holes_ - 1)                           \
                name##_store_(a_, first_ + sparr_lowest_(holes_), &donor_);                        \
        }                                                                                          \
        return name##_groups_(a_, first_, live_, NULL, kernel_, ctx_);                             \
    }                                                                                              \
    SPARR_INLINE_ uint64_t name##_mask_(name *a_, size_t first_, uint64_t live_,                   \
                                        name##_kernel_ kernel_, const void *ctx_) {                \
        name##_item donor_;                                                                        \
        name##_load_(a_, first_ + sparr_lowest_(live_), &donor_);                                  \
        return name##_groups_(a_, first_, live_, &donor_, kernel_, ctx_);                          \
    }                                                                                              \
    SPARR_INLINE_ uint64_t name##_scan_(name *a_, size_t first_, uint64_t live_,                   \
                                        name##_kernel_ kernel_, const void *ctx_) {                \
        uint64_t verdicts_ = 0;                                                                    \
        SPARR_UNROLL_                                                                              \
        while (live_) {                                                                            \
            const size_t i_ = sparr_pop_lowest_(&live_);                                           \
            sparr_note_verdict_(&verdicts_, i_,                                                    \
                                name##_bulky_ ? name##_bulky_lane_(a_, first_ + i_, kernel_, ctx_) \
                                              : name##_lane_(a_, first_ + i_, kernel_, ctx_));     \
        }                                                                                          \
        return verdicts_;                                                                          \
    }                                                                                              \
    SPARR_INLINE_ uint64_t name##_judge_(name *a_, size_t first_, uint64_t live_,                  \
                                         name##_kernel_ kernel_, const void *ctx_) {               \
        const sparr_block_plan_ plan_ =                                                            \
            sparr_plan_block_(live_, sizeof(name##_item), name##_narrow_);                         \
        if (!name##_bulky_ && plan_ == SPARR_FILL_)                                                \
            return name##_fill_(a_, first_, live_, kernel_, ctx_);                                 \
        if (name##_narrow_ && plan_ == SPARR_MASK_)                                                \
            return name##_mask_(a_, first_, live_, kernel_, ctx_);                                 \
        return name##_scan_(a_, first_, live_, kernel_, ctx_);                                     \
    }

#endif /* SPARR_KERNEL_PLANS_H_ */
