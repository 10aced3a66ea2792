/* SPARR_OUTPUT, which fills an element of the user's buffer from each item. */
#pragma once

#include "../simd/outputting.h"
#include "kernel.h"

/* Takes `bool fn(V *out, const name_item *, const C *)`, which returns false to leave an item out.
 * Its element starts as zeros, or in C++ as V().
 *
 *     size_t f(const name *, V *out, size_t max, const C *);
 *     size_t f_part(const name *, V *out, size_t max, const C *, size_t part, size_t parts);
 *
 * f fills one V for each of the other items, in loop order and up to max, and returns how many. It
 * never reads `out`. Elements past that count are unspecified. f_part does the same for one of
 * `parts` shares of a swarm. */
#define SPARR_OUTPUT(f, name, V, C, fn)                                                           \
    SPARR_BEGIN_READING_(f, name, V, C, fn);                                                      \
    SPARR_PLAIN_LOOP_ void f##_plain_(sparr_pass_ *pass_, void *out_) {                           \
        const size_t max_ = pass_->max;                                                           \
        size_t filled_ = 0;                                                                       \
        SPARR_READ_EACH_(f, name, fn, {                                                           \
            SPARR_COPY_WHOLE_((f##_target_ *)out_ + filled_, &element_, sizeof(f##_target_))      \
            if ((filled_ += result_) == max_) goto full_;                                         \
        })                                                                                        \
    full_:                                                                                        \
        pass_->done = filled_;                                                                    \
    }                                                                                             \
    SPARR_DEFINE_SIMD_(f, name,                                                                   \
                       name##_vectorises_ && sizeof(f##_target_) <= SPARR_MOST_IN_ELEMENTS_,      \
                       false, fn(SPARR_CONSTRUCT_(target_), (const name##_item *)item_, ctx_),    \
                       name##_stretch_, SPARR_OUTPUT_STRETCH_)                                    \
    SPARR_INLINE_ size_t f##_filling_(sparr_pass_ pass_, f##_target_ *out_, size_t max_,          \
                                      bool shared_) {                                             \
        const size_t most_ = sparr_min_(max_, *name##_counter_((const name *)pass_.array));       \
        pass_.max = shared_ ? most_ : max_;                                                       \
        if (!most_) return 0;                                                                     \
        SPARR_RUN_(f, name, pass_, out_, most_ * sizeof *out_)                                    \
    }                                                                                             \
    SPARR_OUTLINE_ size_t f(const name *a_, f##_target_ *out_, size_t max_,                       \
                            const f##_context_ *ctx_) {                                           \
        return f##_filling_(sparr_pass_of_(SPARR_READING_, a_, ctx_), out_, max_, false);         \
    }                                                                                             \
    SPARR_FN_ size_t f##_part(name##_for_part_ a_, f##_target_ *out_, size_t max_,                \
                              const f##_context_ *ctx_, size_t part_, size_t parts_) {            \
        return f##_filling_(                                                                      \
            sparr_part_(SPARR_READING_, sparr_pointer_in_(&a_), ctx_, part_, parts_), out_, max_, \
            true);                                                                                \
    }                                                                                             \
    SPARR_END_KERNEL_(f, name)
