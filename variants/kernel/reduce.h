/* SPARR_REDUCE, which merges a value from each item into one. */
#pragma once

#include "../simd/reducing.h"
#include "kernel.h"

/* Takes `bool fn(R *value, const name_item *, const C *)`, which returns false to leave an item
 * out, and `void merge(R *into, const R *value)`. The value starts as zeros, or in C++ as R().
 *
 *     size_t f(const name *, R *total, const C *);
 *
 * f returns how many values there were, and sets *total unless there were none. Value number k is
 * merged into partial result k % 8, which starts as its first value. The partials are then merged
 * into the first in order, and so floats round alike in SIMD and without. */
#define SPARR_REDUCE(f, name, R, C, fn, merge)                                                   \
    SPARR_BEGIN_READING_(f, name, R, C, fn);                                                     \
    typedef void (*f##_merger_)(f##_target_ *, const f##_target_ *);                             \
    SPARR_STATIC_ASSERT_(SPARR_FUNCTION_IS_(merge, f##_merger_), f##_merge_has_the_wrong_type_); \
    SPARR_THUNK_ void f##_merge_(f##_target_ *into_, const f##_target_ *value_,                  \
                                 const void *merger_) {                                          \
        (void)merger_;                                                                           \
        merge(into_, value_);                                                                    \
    }                                                                                            \
    SPARR_DEFINE_REDUCE_(f, name, fn, f##_merge_)                                                \
    SPARR_OUTLINE_ size_t f(const name *a_, f##_target_ *total_, const f##_context_ *ctx_) {     \
        return f##_reduce_(a_, total_, ctx_, NULL);                                              \
    }                                                                                            \
    SPARR_END_KERNEL_(f, name)

/* Clang's analyser forgets how many partials were written, and would blame the user's `merge`. */
#ifdef __clang_analyzer__
#define SPARR_SEEM_WRITTEN_(room) __asm__("" : "=m"(room));
#else
#define SPARR_SEEM_WRITTEN_(room)
#endif

/* Here `merge` has a context too, which is how it reaches a C++ function object. */
#define SPARR_DEFINE_REDUCE_(f, name, fn, merge)                                                   \
    SPARR_PLAIN_LOOP_ void f##_plain_(sparr_pass_ *pass_, void *SPARR_RESTRICT_ out_) {            \
        f##_target_ *const partials_ = (f##_target_ *)out_;                                        \
        size_t kept_ = 0;                                                                          \
        SPARR_READ_EACH_(f, name, fn, {                                                            \
            if (!result_) continue;                                                                \
            if (SPARR_LIKELY_(kept_ >= 8))                                                         \
                merge(partials_ + kept_ % 8, SPARR_IN_(f##_target_, element_), pass_->merger);     \
            else                                                                                   \
                SPARR_COPY_WHOLE_(partials_ + kept_, &element_, sizeof(f##_target_))               \
            kept_++;                                                                               \
        })                                                                                         \
        pass_->done = kept_;                                                                       \
    }                                                                                              \
    SPARR_DEFINE_SIMD_(f, name,                                                                    \
                       name##_vectorises_ && sizeof(f##_target_) % 4 == 0 &&                       \
                           sizeof(f##_target_) <= SPARR_MOST_IN_ELEMENTS_,                         \
                       true,                                                                       \
                       i_ == SPARR_MERGING_                                                        \
                           ? (merge(target_, (const f##_target_ *)item_, any_), true)              \
                           : fn(SPARR_CONSTRUCT_(target_), (const name##_item *)item_, ctx_),      \
                       name##_stretch_, SPARR_REDUCE_STRETCH_)                                     \
    SPARR_INLINE_ size_t f##_gather_(sparr_pass_ pass_, void *partials_) {                         \
        SPARR_RUN_(f, name, pass_, partials_, 0)                                                   \
    }                                                                                              \
    SPARR_PLAIN_LOOP_ void f##_fold_(f##_target_ *partials_, size_t count_, const void *merger_) { \
        for (size_t i_ = 1; i_ < count_; i_++) merge(partials_, partials_ + i_, merger_);          \
    }                                                                                              \
    SPARR_INLINE_ size_t f##_reduce_(const name *a_, f##_target_ *total_,                          \
                                     const f##_context_ *ctx_, const void *merger_) {              \
        SPARR_ROOM_OF_(f##_target_, 8 * sizeof(f##_target_)) partials_;                            \
        SPARR_SEEM_WRITTEN_(partials_)                                                             \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_READING_, a_, ctx_);                              \
        pass_.merger = merger_;                                                                    \
        if (!*name##_counter_(a_)) return 0;                                                       \
        const size_t kept_ = f##_gather_(pass_, &partials_);                                       \
        if (!kept_) return 0;                                                                      \
        f##_fold_(SPARR_IN_(f##_target_, partials_), sparr_min_(kept_, 8), merger_);               \
        SPARR_MEMCPY_(total_, &partials_, sizeof *total_);                                         \
        return kept_;                                                                              \
    }
