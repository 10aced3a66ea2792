/* ColumnSA's update and update_range: sweeps that run a kernel on each block in SIMD lanes. */
#ifndef SPARR_KERNEL_UPDATE_H_
#define SPARR_KERNEL_UPDATE_H_

#include "plans.h"

/* Defines update and update_range. */
#define SPARR_DEFINE_UPDATE_(name, FIELDS)                                                   \
    SPARR_DEFINE_LANE_(name, FIELDS)                                                         \
    SPARR_DEFINE_GROUPS_(name, FIELDS)                                                       \
    SPARR_DEFINE_PLANS_(name, FIELDS)                                                        \
    SPARR_DEFINE_DELETING_(name, name##_update, name##_judge_, name##_kernel_, const void *) \
    SPARR_DEFINE_MARKING_(name, name##_update_range, name##_judge_, name##_kernel_, const void *)

#endif /* SPARR_KERNEL_UPDATE_H_ */
