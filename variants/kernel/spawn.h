/* SPARR_SPAWN, which adds a batch of items to a swarm. Beside what pass.h lists, that has:
 *
 *     name##_spawn_plainly_(&pass, fn)   adds items one by one, and visits each with fn
 *     name##_vacancy_(&pass)             is as name##_stretch_, for slots that are about to fill */
#pragma once

#include "filling.h"
#include "kernel.h"

/* Takes `void fn(name_item *, uint32_t i, const C *)`, which fills in item i of a batch. The item
 * starts as zeros, or in C++ as T().
 *
 *     size_t f(name *, size_t n, const C *);
 *
 * f adds as many of n items as fit, and returns how many. */
#define SPARR_SPAWN(f, name, C, fn)                                                          \
    SPARR_STATIC_ASSERT_(name##_is_swarm_, f##_needs_a_swarm_);                              \
    SPARR_BEGIN_KERNEL_(f, C, fn, void, (name##_item *, uint32_t, const f##_context_ *));    \
    typedef name##_item f##_element_;                                                        \
    SPARR_THUNK_ bool f##_call_(name##_item *item_, void *pass_) {                           \
        SPARR_START_(name##_item, *item_);                                                   \
        fn(item_, (uint32_t)((sparr_pass_ *)pass_)->done,                                    \
           (const f##_context_ *)((sparr_pass_ *)pass_)->ctx);                               \
        return false;                                                                        \
    }                                                                                        \
    SPARR_PLAIN_LOOP_ void f##_plain_(sparr_pass_ *pass_) {                                  \
        name##_spawn_plainly_(pass_, f##_call_);                                             \
    }                                                                                        \
    SPARR_DEFINE_SPAWN_IN_SIMD_(f, name, fn)                                                 \
    SPARR_NOTE_KERNEL_(f, name, uint32_t)                                                    \
    SPARR_FN_ size_t f(name *a_, size_t n_, const f##_context_ *ctx_) {                      \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_SPAWNING_, a_, ctx_);                       \
        pass_.max = n_;                                                                      \
        if (!name##_open_(&pass_)) return 0;                                                 \
        SPARR_RUN_PASS_(name, pass_, run_, if (!f##_try_(&run_, NULL, 0)) f##_plain_(&run_)) \
        name##_close_(&pass_);                                                               \
        return pass_.done;                                                                   \
    }                                                                                        \
    SPARR_END_KERNEL_(f, name)

/* Rows have no SIMD, but they too gain from taking their slots a block at a time. */
#if SPARR_VECTOR_BYTES_
#define SPARR_DEFINE_SPAWN_IN_SIMD_(f, name, fn)                                                   \
    enum {                                                                                         \
        f##_fits_ =                                                                                \
            name##_has_simd_ || (name##_has_rows_ && sizeof(name##_item) <= SPARR_MOST_IN_CELLS_), \
        f##_size_ = f##_fits_ ? sizeof(name##_item) : 4                                            \
    };                                                                                             \
    SPARR_DEFINE_FILLER_(f, ((void)b_, (void)donor_),                                              \
                         (fn(out_, (uint32_t)lane_, (const f##_context_ *)ctx_), true))            \
    SPARR_THUNK_ void f##_fill_row_(name##_item *row_, uint32_t i_, const void *ctx_) {            \
        SPARR_START_(name##_item, *row_);                                                          \
        fn(row_, i_, (const f##_context_ *)ctx_);                                                  \
    }                                                                                              \
    SPARR_INLINE_ void f##_fill_vacancy_(void *memory_, const sparr_pass_ *pass_, bool pure_,      \
                                         const void *ctx_) {                                       \
        const sparr_job_ job_ = {f##_size_, 0, true, pure_, false, true};                          \
        const size_t count_ = pass_->stretch_end - pass_->begin;                                   \
        const uint32_t first_ = (uint32_t)pass_->done;                                             \
        if (!name##_has_rows_)                                                                     \
            sparr_spawn_lanes_((uint32_t *)memory_, first_, count_, job_, f##_fill_, ctx_);        \
        for (uint32_t i_ = 0; name##_has_rows_ && i_ < count_; i_++)                               \
            f##_fill_row_((name##_item *)memory_ + i_, first_ + i_, ctx_);                         \
    }                                                                                              \
    SPARR_DEFINE_SIMD_(                                                                            \
        f, name, f##_fits_, name##_vacancy_,                                                       \
        (SPARR_CONSTRUCT_(target_), fn(target_, (uint32_t)(uintptr_t)source_, ctx_), true),        \
        f##_fill_vacancy_(memory_, pass_, pure_, ctx_))
#else
#define SPARR_DEFINE_SPAWN_IN_SIMD_(f, name, fn) SPARR_DEFINE_SIMD_(f, name, false, , , )
#endif
