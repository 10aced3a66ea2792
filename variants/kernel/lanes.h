/* The loop over the lanes of one block of tiles or columns, which gives an update's verdicts as a
 * mask. It is plain C, which the compiler vectorises once the kernel is inlined.
 *
 * A kernel may see only the values of live items. So a lane that is a hole takes those of the
 * donor, which is the block's first item, and chooses between the two without a branch. */
#pragma once

#include "pass.h"
#include "pieces.h"
#include "proof.h"

#if SPARR_VECTOR_BYTES_
/* A lane's bit in one half of a mask, or 0 if it is in the other. SSE2 cannot shift each lane by
 * its own count, so it comes from a table. */
SPARR_INLINE_ const uint32_t *sparr_lane_bits_(bool high_half) {
#define SPARR_4_BITS_(from) \
    UINT32_C(1) << (from), UINT32_C(2) << (from), UINT32_C(4) << (from), UINT32_C(8) << (from)
#define SPARR_16_BITS_(from) \
    SPARR_4_BITS_(from), SPARR_4_BITS_(from + 4), SPARR_4_BITS_(from + 8), SPARR_4_BITS_(from + 12)
#define SPARR_16_ZEROS_ 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
    SPARR_LINE_ALIGNED_ static const uint32_t bits[96] = {SPARR_16_ZEROS_, SPARR_16_ZEROS_,
                                                          SPARR_16_BITS_(0), SPARR_16_BITS_(16)};
    return high_half ? bits : bits + 32;
}

SPARR_INLINE_ uint32_t sparr_lane_bit_(size_t lane, bool high_half) {
    return sparr_lane_bits_(high_half)[lane];
}

/* -1 if bit i of `live` is a hole, and 0 if not. `i` is below `width`, which is 32 or 64. */
SPARR_INLINE_ int32_t sparr_hole_(uint64_t live, size_t i, size_t width) {
    const uint32_t high = width > 32 ? (uint32_t)(live >> 32) & sparr_lane_bit_(i, true) : 0;
    return -(int32_t)((high | ((uint32_t)live & sparr_lane_bit_(i, false))) == 0);
}

/* A hole may never have been written. In this form, unlike one with XOR, MemorySanitizer and
 * valgrind can tell that its bits do not reach the result. */
#define SPARR_UNLESS_HOLE_(own, hole, donor) (((own) & ~(hole)) | ((donor) & (hole)))

/* Turns 64 verdicts, each 0 or all ones, into a mask. Most blocks lose no item in a frame. */
SPARR_INLINE_ uint64_t sparr_verdict_mask_(const uint32_t *verdicts) {
    uint32_t any = 0, low = 0, high = 0;
    SPARR_UNROLL_IN_GCC_(16)
    for (size_t lane = 0; lane < 64; lane++) any |= verdicts[lane];
    if (SPARR_LIKELY_(any == 0)) return 0;
    for (size_t lane = 0; lane < 32; lane++) {
        low |= verdicts[lane] & sparr_lane_bit_(lane, false);
        high |= verdicts[lane + 32] & sparr_lane_bit_(lane, false);
    }
    return (uint64_t)high << 32 | low;
}

/* Whether a block has enough items to run all its lanes. The limits are a little above where one by
 * one stops being faster, to spare the kernels that do not vectorise. They are lower where the
 * holes stay filled for the next frame. */
SPARR_INLINE_ bool sparr_fills_vectors_(uint64_t live, bool fills_holes) {
    return sparr_popcount_(live) >
           (SPARR_VECTOR_BYTES_ == 32 ? (fills_holes ? 8U : 12U) : (fills_holes ? 16U : 28U));
}

/* The cells of an item that is not bulky. */
typedef struct {
    uint32_t at[SPARR_CELLS_(SPARR_MOST_IN_CELLS_)];
} sparr_cells_;

/* Defines name##_any_lanes_, for a block with holes anywhere. Only a pure kernel may run on those.
 * tile_lanes.h or column_lanes.h supplies the rest:
 *
 *     name##_fills_holes_                  says whether a hole keeps all the donor's values
 *     name##_width_                        is how many lanes one loop takes when there is a donor
 *     name##_fetch_(b, lane, donor)        copies a lane into a name##_donor_
 *     name##_lane_(b, start, i, donor, pieces, fn, ctx)    gives fn's verdict on lane start + i */
#define SPARR_DEFINE_ANY_LANES_(name)                                                             \
    SPARR_INLINE_ uint64_t name##_all_lanes_(const sparr_block_ *b_, const name##_donor_ *donor_, \
                                             const sparr_pieces_ *pieces_, name##_kernel_ fn_,    \
                                             const void *ctx_) {                                  \
        SPARR_LINE_ALIGNED_ uint32_t verdicts_[64];                                               \
        const size_t length_ = donor_ ? name##_width_ : 64;                                       \
        for (size_t start_ = 0; start_ < 64; start_ += length_) {                                 \
            SPARR_LANE_LOOP_ for (size_t i_ = 0; i_ < length_; i_++) {                            \
                const bool verdict_ = name##_lane_(b_, start_, i_, donor_, pieces_, fn_, ctx_);   \
                verdicts_[start_ + i_] = 0 - (uint32_t)verdict_;                                  \
            }                                                                                     \
        }                                                                                         \
        return sparr_verdict_mask_(verdicts_);                                                    \
    }                                                                                             \
    SPARR_INLINE_ uint64_t name##_any_lanes_(sparr_block_ b_, bool pure_,                         \
                                             const sparr_pieces_ *pieces_, name##_kernel_ fn_,    \
                                             const void *ctx_) {                                  \
        uint64_t verdicts_ = 0;                                                                   \
        name##_donor_ donor_;                                                                     \
        if (b_.live == SPARR_ALL_) return name##_all_lanes_(&b_, NULL, pieces_, fn_, ctx_);       \
        if (pure_ && sparr_fills_vectors_(b_.live, name##_fills_holes_)) {                        \
            name##_fetch_(&b_, sparr_lowest_(b_.live), &donor_);                                  \
            return name##_all_lanes_(&b_, &donor_, pieces_, fn_, ctx_);                           \
        }                                                                                         \
        while (b_.live) {                                                                         \
            const size_t lane_ = sparr_pop_lowest_(&b_.live);                                     \
            if (SPARR_LIKELY_(!name##_lane_(&b_, 0, lane_, NULL, pieces_, fn_, ctx_))) continue;  \
            SPARR_KEEP_BRANCH_();                                                                 \
            verdicts_ |= sparr_bit_(lane_);                                                       \
        }                                                                                         \
        return verdicts_;                                                                         \
    }

/* What an output's SIMD loop calls to get an item, on a storage whose holes it never runs. */
#define SPARR_NO_BORROWING_(name)                                                              \
    SPARR_INLINE_ const name##_item *name##_borrow_(const sparr_block_ *b_, size_t lane_,      \
                                                    const sparr_cells_ *donor_, void *room_) { \
        return (void)donor_, name##_peek_(b_, lane_, room_);                                   \
    }
#else
#define SPARR_NO_BORROWING_(name)
#endif
