/* ColumnSA's update, a block of 64 slots at a time, by the plan that suits the block's holes. The
 * kernel may only see live values, so a hole borrows those of a donor, the block's first item. */
#ifndef SPARR_PLANS_H_
#define SPARR_PLANS_H_

#include "stage.h"
#include "sweep.h"

typedef enum {
    SPARR_FILL_, /* few holes or none: store the donor in each, then run all lanes */
    SPARR_MASK_, /* run all lanes, choosing between a slot and the donor in registers */
    SPARR_SCAN_  /* few items: visit them one by one */
} sparr_block_plan_;

/* The limits are where the times crossed in the benchmark. Wide fields cannot be masked, and are
 * often cold, which makes a fill miss the cache. */
SPARR_INLINE_ sparr_block_plan_ sparr_plan_block_(uint64_t live, size_t item_size, bool narrow) {
    if (live == SPARR_ALL_) return SPARR_FILL_;
    const size_t count = sparr_popcount_(live);
    if (count <= (SPARR_VECTOR_BYTES_ == 32 ? 12 : 28)) return SPARR_SCAN_;
    if ((64 - count) * item_size <= (narrow ? 256U : 64U)) return SPARR_FILL_;
    return narrow ? SPARR_MASK_ : SPARR_SCAN_;
}

#define SPARR_AND_NARROW_(type, field) &&SPARR_NARROW_(sizeof(type))
#define SPARR_OR_BULKY_(type, field) || SPARR_BULKY_(sizeof(type))

/* One block, by each plan: the verdicts as a mask. */
#define SPARR_BLOCK_PLANS_(name, FIELDS)                                                           \
    enum {                                                                                         \
        name##_narrow_ = true FIELDS(SPARR_AND_NARROW_),                                           \
        name##_bulky_ = false FIELDS(SPARR_OR_BULKY_)                                              \
    };                                                                                             \
    SPARR_INLINE_ uint64_t name##_fill_(name *a_, size_t first_, uint64_t live_,                   \
                                        name##_kernel_ kernel_, const void *ctx_) {                \
        if (~live_) {                                                                              \
            name##_item donor_;                                                                    \
            name##_gather_(a_, first_ + sparr_lowest_(live_), &donor_);                            \
            for (uint64_t holes_ = ~live_; holes_; holes_ &= holes_ - 1)                           \
                name##_store_(a_, first_ + sparr_lowest_(holes_), &donor_);                        \
        }                                                                                          \
        return name##_groups_(a_, first_, live_, NULL, kernel_, ctx_);                             \
    }                                                                                              \
    SPARR_INLINE_ uint64_t name##_mask_(name *a_, size_t first_, uint64_t live_,                   \
                                        name##_kernel_ kernel_, const void *ctx_) {                \
        name##_item donor_;                                                                        \
        name##_gather_(a_, first_ + sparr_lowest_(live_), &donor_);                                \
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
    }

#define SPARR_UPDATE_(name, FIELDS)                                                            \
    SPARR_LANE_(name, FIELDS)                                                                  \
    SPARR_GROUPS_(name, FIELDS)                                                                \
    SPARR_BLOCK_PLANS_(name, FIELDS)                                                           \
    SPARR_INLINE_ uint64_t name##_block_(name *a_, size_t first_, uint64_t live_,              \
                                         name##_kernel_ kernel_, const void *ctx_) {           \
        const sparr_block_plan_ plan_ =                                                        \
            sparr_plan_block_(live_, sizeof(name##_item), name##_narrow_);                     \
        if (!name##_bulky_ && plan_ == SPARR_FILL_)                                            \
            return name##_fill_(a_, first_, live_, kernel_, ctx_);                             \
        if (name##_narrow_ && plan_ == SPARR_MASK_)                                            \
            return name##_mask_(a_, first_, live_, kernel_, ctx_);                             \
        return name##_scan_(a_, first_, live_, kernel_, ctx_);                                 \
    }                                                                                          \
    SPARR_INLINE_ size_t name##_sweep_(name *a_, sparr_sweep_ s_, name##_kernel_ kernel_,      \
                                       const void *ctx_) {                                     \
        const sparr_bitmap_ v_ = name##_view_(a_);                                             \
        while (s_.index < s_.end)                                                              \
            sparr_sweep_settle_(                                                               \
                v_, &s_, name##_block_(a_, s_.index * 64, v_.words[s_.index], kernel_, ctx_)); \
        return sparr_sweep_finish_(v_, s_);                                                    \
    }                                                                                          \
    SPARR_INLINE_ size_t name##_update(name *a_, name##_kernel_ kernel_, const void *ctx_) {   \
        return name##_sweep_(a_, sparr_sweep_all_(name##_view_(a_)), kernel_, ctx_);           \
    }                                                                                          \
    SPARR_INLINE_ void name##_update_range(name *a_, size_t begin_, size_t end_,               \
                                           name##_kernel_ kernel_, const void *ctx_,           \
                                           uint64_t *marks_) {                                 \
        name##_sweep_(a_, sparr_sweep_range_(name##_view_(a_), begin_, end_, marks_), kernel_, \
                      ctx_);                                                                   \
    }

#endif /* SPARR_PLANS_H_ */
