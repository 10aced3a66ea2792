/* The stage: local arrays in which a kernel's results wait until a group of lanes has run.
 *
 * A kernel reads memory of its own, such as its context. At -O2 GCC vectorises a loop only if it
 * can see that no store in the loop changes what the kernel reads. It cannot see that of a column,
 * but it can of a local array. So the lanes of a group store to the stage, which is then copied to
 * the columns. Clang checks for overlap at run time, and needs no stage.
 *
 * A group has one of two lengths, and either gives the right result for any kernel:
 *
 *     short    one vector of floats. The stage stays in registers, and costs nothing.
 *     long     one vector of bytes. A kernel that works on bytes vectorises only over this many
 *              lanes, and one that stays scalar is slow to read back from a shorter stage. */
#ifndef SPARR_STAGE_H_
#define SPARR_STAGE_H_

#include "lanes.h"

#define SPARR_SHORT_GROUP_ (SPARR_VECTOR_BYTES_ / 4)
#define SPARR_LONG_GROUP_ SPARR_VECTOR_BYTES_

/* A field that is larger than a vector of four floats does not vectorise anyway. */
#define SPARR_IS_STAGED_(type) (SPARR_STAGED_ && sizeof(type) <= 16)

/* The names of a field's stage, and of its flag: whether the kernel may have changed it. */
#define SPARR_STAGE_OF_(field) SPARR_JOIN_(sparr_stage_, field)
#define SPARR_CHANGED_(field) SPARR_JOIN_(sparr_changed_, field)

/* Macros to pass as the X of the user's FIELDS(X) list, like those of lanes.h. Every lane writes
 * the stage, since the compiler might prove a field untouched in one lane and not in another. A
 * struct's padding is zeroed there, or the stack's leftovers would reach the column. */
#define SPARR_STAGE_DECLARE_(type, field)                       \
    SPARR_LINE_ALIGNED_ type SPARR_STAGE_OF_(                   \
        field)[SPARR_IS_STAGED_(type) ? SPARR_LONG_GROUP_ : 1]; \
    bool SPARR_CHANGED_(field) = false;
#define SPARR_STAGE_STORE_(type, field)                                              \
    if (SPARR_IS_STAGED_(type)) {                                                    \
        SPARR_STAGE_OF_(field)[lane_] = row_.field;                                  \
        SPARR_CLEAR_PADDING_(&SPARR_STAGE_OF_(field)[lane_]);                        \
        if (!SPARR_UNTOUCHED_(fed_.field, row_.field)) SPARR_CHANGED_(field) = true; \
    } else {                                                                         \
        SPARR_LANE_STORE_(type, field)                                               \
    }
#define SPARR_STAGE_FLUSH_(type, field) \
    if (SPARR_CHANGED_(field))          \
        sparr_copy_vectors_(&a_->col.field[first_], SPARR_STAGE_OF_(field), lanes_ * sizeof(type));
#define SPARR_TWIN_LOAD_(type, field) \
    twin_.field = a_->col.field[SPARR_IS_FLOAT_(row_.field) ? slot_ : slot_ + 1];
#define SPARR_TWIN_COMPARE_(type, field)                                                    \
    difference_ |= SPARR_IS_FLOAT_(row_.field) ? SPARR_DIFFERENCE_(row_.field, twin_.field) \
                                               : SPARR_DIFFERENCE_(row_.field, fed_.field);

/* Whether the compiler can prove that a kernel suits the short group: two rows that agree only in
 * their floats come out with the same floats and verdict, and with nothing else changed. The proof
 * fails for a kernel that uses another field, branches or calls a function. None of this runs. */
#define SPARR_FLOATS_ONLY_(name, FIELDS)                                           \
    SPARR_INLINE_ bool name##_floats_only_(const name *a_, name##_kernel_ kernel_, \
                                           const void *ctx_) {                     \
        uint64_t difference_ = 0;                                                  \
        if (sparr_never_()) {                                                      \
            const size_t slot_ = 0;                                                \
            name##_item fed_, row_, twin_;                                         \
            FIELDS(SPARR_LANE_LOAD_)                                               \
            FIELDS(SPARR_TWIN_LOAD_)                                               \
            difference_ = kernel_(&row_, ctx_) != kernel_(&twin_, ctx_);           \
            FIELDS(SPARR_TWIN_COMPARE_)                                            \
        }                                                                          \
        return sparr_proven_zero_(difference_);                                    \
    }

/* Defines a function that runs all 64 lanes of a block, `lanes` at a time, and returns the verdicts
 * as a mask. Given a donor, the kernel sees that in place of each hole. */
#define SPARR_GROUPS_OF_(name, FIELDS, function, lanes, unroll_groups, unroll_lanes)   \
    SPARR_INLINE_ uint64_t function(name *array_, size_t block_, uint64_t live_,       \
                                    const name##_item *donor_, name##_kernel_ kernel_, \
                                    const void *ctx_) {                                \
        name *const a_ = SPARR_ALIGNED_AS_(name, array_);                              \
        const size_t lanes_ = (lanes);                                                 \
        uint64_t mask_ = 0;                                                            \
        SPARR_UNROLL_STAGED_(unroll_groups)                                            \
        for (size_t bit_ = 0; bit_ < 64; bit_ += lanes_) {                             \
            const size_t first_ = block_ + bit_;                                       \
            SPARR_LINE_ALIGNED_ int32_t verdicts_[64];                                 \
            FIELDS(SPARR_STAGE_DECLARE_)                                               \
            SPARR_UNROLL_STAGED_(unroll_lanes)                                         \
            for (size_t lane_ = 0; lane_ < lanes_; lane_++) {                          \
                const size_t slot_ = first_ + lane_;                                   \
                name##_item fed_, row_;                                                \
                if (donor_) {                                                          \
                    const int32_t hole_ = sparr_hole_(live_, bit_, lane_);             \
                    FIELDS(SPARR_LANE_FEED_)                                           \
                } else {                                                               \
                    FIELDS(SPARR_LANE_LOAD_)                                           \
                }                                                                      \
                verdicts_[lane_] = -(int32_t)kernel_(&row_, ctx_);                     \
                FIELDS(SPARR_STAGE_STORE_)                                             \
            }                                                                          \
            FIELDS(SPARR_STAGE_FLUSH_)                                                 \
            mask_ |= sparr_verdict_mask_(verdicts_, lanes_) << bit_;                   \
        }                                                                              \
        return mask_;                                                                  \
    }

/* The stage stays in registers only if the vectorised loop is unrolled, and the loop vectorises
 * only if it is not unrolled first, which GCC does when it is asked for all of a loop's passes. GCC
 * 16 counts the passes in lanes, and earlier versions in vectors. */
#if SPARR_STAGED_ && SPARR_GCC_ >= 16
#define SPARR_LONG_UNROLL_ (SPARR_LONG_GROUP_ - 1)
#else
#define SPARR_LONG_UNROLL_ 4
#endif

/* Without a stage, a group is as long as can be: a block, or the half that sparr_hole_ covers. */
#define SPARR_GROUPS_(name, FIELDS)                                                          \
    SPARR_FLOATS_ONLY_(name, FIELDS)                                                         \
    SPARR_GROUPS_OF_(name, FIELDS, name##_short_groups_, SPARR_SHORT_GROUP_, 8, 1)           \
    SPARR_GROUPS_OF_(name, FIELDS, name##_long_groups_,                                      \
                     SPARR_STAGED_ ? SPARR_LONG_GROUP_                                       \
                     : donor_      ? 32                                                      \
                                   : 64,                                                          \
                     1, SPARR_LONG_UNROLL_)                                                  \
    SPARR_INLINE_ uint64_t name##_groups_(name *a_, size_t block_, uint64_t live_,           \
                                          const name##_item *donor_, name##_kernel_ kernel_, \
                                          const void *ctx_) {                                \
        if (SPARR_STAGED_ && name##_floats_only_(a_, kernel_, ctx_))                         \
            return name##_short_groups_(a_, block_, live_, donor_, kernel_, ctx_);           \
        return name##_long_groups_(a_, block_, live_, donor_, kernel_, ctx_);                \
    }

#endif /* SPARR_STAGE_H_ */
