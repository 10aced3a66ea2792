/* ColumnSA's kernel on one slot. A lane gathers a row into a local struct, calls the kernel and
 * stores the fields that it changed. Compilers vectorise a loop of lanes once the kernel is
 * inlined. A lane needs the row's type, which is why it is in a macro. */
#ifndef SPARR_KERNEL_LANES_H_
#define SPARR_KERNEL_LANES_H_

#include "../base/simd.h"
#include "fields.h"

/* Gives -1 if bit `first + lane` of a block's word is a hole, and 0 if not. The two must lie in the
 * same half of the word. SSE2 cannot shift each lane by its own count, so the lane's bit comes from
 * a table. */
SPARR_INLINE_ int32_t sparr_hole_(uint64_t live, size_t first, size_t lane) {
#define SPARR_4_BITS_(from) \
    UINT32_C(1) << (from), UINT32_C(2) << (from), UINT32_C(4) << (from), UINT32_C(8) << (from)
    SPARR_LINE_ALIGNED_ static const uint32_t bits[32] = {
        SPARR_4_BITS_(0),  SPARR_4_BITS_(4),  SPARR_4_BITS_(8),  SPARR_4_BITS_(12),
        SPARR_4_BITS_(16), SPARR_4_BITS_(20), SPARR_4_BITS_(24), SPARR_4_BITS_(28)};
    return -(int32_t)(((uint32_t)(live >> (first & 32)) & bits[first % 32 + lane]) == 0);
}

/* Macros to pass as the X of the user's FIELDS(X) list. Each uses the locals of the function that
 * it stands in: the kernel changes `row_`, and `fed_` keeps what it was given. They name a column
 * as a member of the array, so the compiler knows its true alignment, even under #pragma pack.
 * `row_` is loaded first, or GCC would read a struct's first float as the integer that
 * SPARR_UNTOUCHED_ compares, and could not vectorise it along with the others. */
#define SPARR_LANE_LOAD_(type, field)  \
    row_.field = a_->col.field[slot_]; \
    fed_.field = row_.field;
#define SPARR_LANE_FEED_(type, field)                                             \
    sparr_feed_(&row_.field, &a_->col.field[slot_], &donor_->field, sizeof(type), \
                SPARR_IS_PAIR_(type), hole_);                                     \
    fed_.field = row_.field;
#define SPARR_LANE_STORE_(type, field) \
    if (!SPARR_UNTOUCHED_(fed_.field, row_.field)) a_->col.field[slot_] = row_.field;

/* The kernel's verdict on one live slot. A row with a bulky field is stored whole, which spares the
 * stack a second copy of it, and out of line, so that its caller's frame holds none. */
#define SPARR_DEFINE_LANE_(name, FIELDS)                                                   \
    typedef bool (*name##_kernel_)(name##_item *, const void *);                           \
    SPARR_INLINE_ bool name##_lane_(name *a_, size_t slot_, name##_kernel_ kernel_,        \
                                    const void *ctx_) {                                    \
        name##_item fed_, row_;                                                            \
        FIELDS(SPARR_LANE_LOAD_)                                                           \
        const bool verdict_ = kernel_(&row_, ctx_);                                        \
        FIELDS(SPARR_LANE_STORE_)                                                          \
        return verdict_;                                                                   \
    }                                                                                      \
    SPARR_OUTLINE_ bool name##_bulky_lane_(name *a_, size_t slot_, name##_kernel_ kernel_, \
                                           const void *ctx_) {                             \
        name##_item row_;                                                                  \
        name##_load_(a_, slot_, &row_);                                                    \
        const bool verdict_ = kernel_(&row_, ctx_);                                        \
        name##_store_(a_, slot_, &row_);                                                   \
        return verdict_;                                                                   \
    }

#endif /* SPARR_KERNEL_LANES_H_ */
