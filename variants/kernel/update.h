/* SPARR_UPDATE, which changes each item and says whether it is to be deleted. */
#pragma once

#include "../simd/updating.h"
#include "kernel.h"

/* Takes `bool fn(name_item *, const C *)`, which may change its item and returns true to delete it.
 *
 *     size_t f(name *, const C *);
 *     void f_mark(name *, const C *, size_t part, size_t parts);
 *     void f_range(name *, size_t begin, size_t end, const C *, uint64_t *marks);
 *
 * f runs fn on each item, and returns how many it deleted. The other two mark instead, so that
 * threads may share the work. f_mark runs one of `parts` shares of a swarm, and f_range the slots
 * [begin, end) of an ordered fixed array, by the rules of mark_if. */
#define SPARR_UPDATE(f, name, C, fn)                                                              \
    SPARR_BEGIN_KERNEL_(f, name##_item, C, fn, bool, (name##_item *, const f##_context_ *));      \
    SPARR_THUNK_ bool f##_plain_call_(name##_item *item_, void *ctx_) {                           \
        return fn(item_, (const f##_context_ *)ctx_);                                             \
    }                                                                                             \
    SPARR_PLAIN_LOOP_ void f##_plain_(sparr_pass_ *pass_, void *out_) {                           \
        (void)out_;                                                                               \
        name##_update_each_(pass_, f##_plain_call_);                                              \
    }                                                                                             \
    SPARR_DEFINE_SIMD_(f, name, name##_vectorises_, SPARR_PIECES_NEED_PURITY_, fn(target_, ctx_), \
                       name##_stretch_, SPARR_UPDATE_STRETCH_)                                    \
    SPARR_OUTLINE_ size_t f(name *a_, const f##_context_ *ctx_) {                                 \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_DELETING_, a_, ctx_);                            \
        SPARR_RUN_(f, name, pass_, NULL, 0)                                                       \
    }                                                                                             \
    SPARR_INLINE_ size_t f##_marking_(sparr_pass_ pass_) { SPARR_RUN_(f, name, pass_, NULL, 0) }  \
    SPARR_FN_ void f##_mark(name##_for_mark_ a_, const f##_context_ *ctx_, size_t part_,          \
                            size_t parts_) {                                                      \
        f##_marking_(sparr_part_(SPARR_MARKING_, sparr_pointer_in_(&a_), ctx_, part_, parts_));   \
    }                                                                                             \
    SPARR_FN_ void f##_range(name##_for_range_ a_, size_t begin_, size_t end_,                    \
                             const f##_context_ *ctx_, uint64_t *marks_) {                        \
        f##_marking_(sparr_range_(sparr_pointer_in_(&a_), ctx_, begin_, end_, marks_));           \
    }                                                                                             \
    SPARR_END_KERNEL_(f, name)

SPARR_INLINE_ sparr_pass_ sparr_range_(void *array, const void *ctx, size_t begin, size_t end,
                                       uint64_t *marks) {
    sparr_pass_ pass = sparr_pass_of_(SPARR_MARKING_, array, ctx);
    pass.begin = pass.stretch_end = begin;
    pass.is_range = true;
    pass.end = end;
    pass.marks = marks;
    return pass;
}
