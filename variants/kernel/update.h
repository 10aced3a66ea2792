/* ColumnSA's update and update_range: sweeps that run a kernel on each block in SIMD lanes. */
#ifndef SPARR_KERNEL_UPDATE_H_
#define SPARR_KERNEL_UPDATE_H_

#include "../api/sweep.h"
#include "groups.h"

/* Defines update and update_range. */
#define SPARR_DEFINE_UPDATE_(name, FIELDS)                                                   \
    SPARR_DEFINE_LANE_(name, FIELDS)                                                         \
    SPARR_DEFINE_GROUPS_(name, FIELDS)                                                       \
    SPARR_INLINE_ uint64_t name##_scan_(name *a_, size_t first_, uint64_t live_,             \
                                        name##_kernel_ kernel_, const void *ctx_) {          \
        uint64_t verdicts_ = 0;                                                              \
        SPARR_UNROLL_                                                                        \
        SPARR_JUDGE_EACH_(verdicts_, live_, i_,                                              \
                          name##_bulky_ ? name##_bulky_lane_(a_, first_ + i_, kernel_, ctx_) \
                                        : name##_lane_(a_, first_ + i_, kernel_, ctx_))      \
        return verdicts_;                                                                    \
    }                                                                                        \
    SPARR_DEFINE_PLANS_(name, name##_staged_, name##_kernel_, name##_groups_, name##_scan_)  \
    SPARR_INLINE_ uint64_t name##_judge_(name *a_, size_t first_, uint64_t live_,            \
                                         name##_kernel_ kernel_, const void *ctx_) {         \
        return name##_staged_(a_, first_, live_, kernel_, ctx_, SPARR_VECTOR_BYTES_);        \
    }                                                                                        \
    SPARR_DEFINE_DELETING_(name, name##_update, name##_judge_, name##_kernel_, const void *) \
    SPARR_DEFINE_MARKING_(name, name##_update_range, name##_judge_, name##_kernel_, const void *)

#endif /* SPARR_KERNEL_UPDATE_H_ */
