/* ColumnSA's update, a block of 64 slots at a time. For each lane it gathers a row into a local
 * struct, calls the kernel and scatters the row back: a loop that compilers vectorise once the
 * kernel is inlined. The kernel may only see live values, so a hole borrows those of a donor, the
 * block's first item. The loops need the row's type, which is why they are in a macro. */
#ifndef SPARR_LANES_H_
#define SPARR_LANES_H_

#include "fields.h"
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

/* -1 if a lane of half a block is a hole, else 0. SSE2 cannot shift each lane by its own count, so
 * the lane's bit comes from a table. */
SPARR_INLINE_ int32_t sparr_hole_(uint32_t live, size_t lane) {
#define SPARR_4_BITS_(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
    SPARR_LINE_ALIGNED_ static const uint32_t bits[32] = {
        SPARR_4_BITS_(0),  SPARR_4_BITS_(4),  SPARR_4_BITS_(8),  SPARR_4_BITS_(12),
        SPARR_4_BITS_(16), SPARR_4_BITS_(20), SPARR_4_BITS_(24), SPARR_4_BITS_(28)};
    return -(int32_t)((live & bits[lane]) == 0);
}

/* What FIELDS is given. first_ is a multiple of 32. */
#define SPARR_LANE_OF_(type, field) \
    ((type *)SPARR_ASSUME_ALIGNED_(a_->col.field + first_, 32))[lane_]
#define SPARR_LANE_LOAD_(type, field)         \
    fed_.field = SPARR_LANE_OF_(type, field); \
    row_.field = SPARR_LANE_OF_(type, field);
#define SPARR_LANE_FEED_(type, field)                                                           \
    sparr_feed_(&fed_.field, a_->col.field + first_ + lane_, &donor_->field, sizeof fed_.field, \
                hole_);                                                                         \
    row_.field = fed_.field;
#define SPARR_LANE_STORE_(type, field) \
    if (!SPARR_UNTOUCHED_(fed_.field, row_.field)) SPARR_LANE_OF_(type, field) = row_.field;
#define SPARR_LANE_NARROW_(type, field) &&SPARR_NARROW_(sizeof(type))

/* One lane: the kernel's verdict on slot first_ + lane_. */
#define SPARR_LANE_(name, FIELDS)                                                                  \
    typedef bool (*name##_kernel_)(name##_item *, const void *);                                   \
    SPARR_INLINE_ bool name##_lane_(name *a_, size_t first_, size_t lane_, name##_kernel_ kernel_, \
                                    const void *ctx_) {                                            \
        name##_item fed_, row_;                                                                    \
        FIELDS(SPARR_LANE_LOAD_)                                                                   \
        const bool verdict_ = kernel_(&row_, ctx_);                                                \
        FIELDS(SPARR_LANE_STORE_)                                                                  \
        return verdict_;                                                                           \
    }                                                                                              \
    SPARR_INLINE_ bool name##_masked_lane_(name *a_, size_t first_, size_t lane_,                  \
                                           const name##_item *donor_, int32_t hole_,               \
                                           name##_kernel_ kernel_, const void *ctx_) {             \
        name##_item fed_, row_;                                                                    \
        FIELDS(SPARR_LANE_FEED_)                                                                   \
        const bool verdict_ = kernel_(&row_, ctx_);                                                \
        FIELDS(SPARR_LANE_STORE_)                                                                  \
        return verdict_;                                                                           \
    }

/* One block, by each plan: the verdicts as a mask. */
#define SPARR_BLOCK_PLANS_(name)                                                                  \
    SPARR_INLINE_ uint64_t name##_fill_(name *a_, size_t first_, uint64_t live_,                  \
                                        name##_kernel_ kernel_, const void *ctx_) {               \
        SPARR_LINE_ALIGNED_ int32_t verdicts_[64];                                                \
        if (~live_) {                                                                             \
            name##_item donor_;                                                                   \
            name##_gather_(a_, first_ + sparr_lowest_(live_), &donor_);                           \
            for (uint64_t holes_ = ~live_; holes_; holes_ &= holes_ - 1)                          \
                name##_store_(a_, first_ + sparr_lowest_(holes_), &donor_);                       \
        }                                                                                         \
        SPARR_LANES_                                                                              \
        for (size_t i_ = 0; i_ < 64; i_++)                                                        \
            verdicts_[i_] = -(int32_t)name##_lane_(a_, first_, i_, kernel_, ctx_);                \
        return sparr_verdict_mask_(verdicts_);                                                    \
    }                                                                                             \
    SPARR_INLINE_ uint64_t name##_mask_(name *a_, size_t first_, uint64_t live_,                  \
                                        name##_kernel_ kernel_, const void *ctx_) {               \
        SPARR_LINE_ALIGNED_ int32_t verdicts_[64];                                                \
        name##_item donor_;                                                                       \
        name##_gather_(a_, first_ + sparr_lowest_(live_), &donor_);                               \
        for (size_t half_ = 0; half_ < 64; half_ += 32) {                                         \
            SPARR_LANES_                                                                          \
            for (size_t i_ = 0; i_ < 32; i_++)                                                    \
                verdicts_[half_ + i_] = -(int32_t)name##_masked_lane_(                            \
                    a_, first_ + half_, i_, &donor_, sparr_hole_((uint32_t)(live_ >> half_), i_), \
                    kernel_, ctx_);                                                               \
        }                                                                                         \
        return sparr_verdict_mask_(verdicts_);                                                    \
    }                                                                                             \
    SPARR_INLINE_ uint64_t name##_scan_(name *a_, size_t first_, uint64_t live_,                  \
                                        name##_kernel_ kernel_, const void *ctx_) {               \
        uint64_t verdicts_ = 0;                                                                   \
        SPARR_UNROLL_                                                                             \
        while (live_) {                                                                           \
            const size_t i_ = sparr_pop_lowest_(&live_);                                          \
            sparr_note_verdict_(&verdicts_, i_, name##_lane_(a_, first_, i_, kernel_, ctx_));     \
        }                                                                                         \
        return verdicts_;                                                                         \
    }

#define SPARR_UPDATE_(name, FIELDS)                                                             \
    SPARR_LANE_(name, FIELDS)                                                                   \
    SPARR_BLOCK_PLANS_(name)                                                                    \
    SPARR_INLINE_ uint64_t name##_block_(name *a_, size_t first_, uint64_t live_,               \
                                         name##_kernel_ kernel_, const void *ctx_) {            \
        const bool narrow_ = true FIELDS(SPARR_LANE_NARROW_);                                   \
        const sparr_block_plan_ plan_ = sparr_plan_block_(live_, sizeof(name##_item), narrow_); \
        if (plan_ == SPARR_FILL_) return name##_fill_(a_, first_, live_, kernel_, ctx_);        \
        if (plan_ == SPARR_MASK_) return name##_mask_(a_, first_, live_, kernel_, ctx_);        \
        return name##_scan_(a_, first_, live_, kernel_, ctx_);                                  \
    }                                                                                           \
    SPARR_INLINE_ size_t name##_sweep_(name *a_, sparr_sweep_ s_, name##_kernel_ kernel_,       \
                                       const void *ctx_) {                                      \
        const sparr_bitmap_ v_ = name##_view_(a_);                                              \
        while (s_.index < s_.end)                                                               \
            sparr_sweep_settle_(                                                                \
                v_, &s_, name##_block_(a_, s_.index * 64, v_.words[s_.index], kernel_, ctx_));  \
        return sparr_sweep_finish_(v_, s_);                                                     \
    }                                                                                           \
    SPARR_INLINE_ size_t name##_update(name *a_, name##_kernel_ kernel_, const void *ctx_) {    \
        return name##_sweep_(a_, sparr_sweep_all_(name##_view_(a_)), kernel_, ctx_);            \
    }                                                                                           \
    SPARR_INLINE_ void name##_update_range(name *a_, size_t begin_, size_t end_,                \
                                           name##_kernel_ kernel_, const void *ctx_,            \
                                           uint64_t *marks_) {                                  \
        name##_sweep_(a_, sparr_sweep_range_(name##_view_(a_), begin_, end_, marks_), kernel_,  \
                      ctx_);                                                                    \
    }

#endif /* SPARR_LANES_H_ */
