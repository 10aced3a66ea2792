/* SPARR_SPAWN, which adds a batch of items to a swarm. */
#pragma once

#include "../simd/filling.h"
#include "../swarm.h"

/* Takes `void fn(name_item *, uint32_t i, const C *)`, which fills in item i of a batch. The item
 * starts as zeros, or in C++ as T().
 *
 *     size_t f(name *, size_t n, const C *);
 *
 * f adds as many of n items as fit, and returns how many. Rows have no SIMD, but they too gain from
 * the second loop, which takes its slots a block at a time. */
#define SPARR_SPAWN(f, name, C, fn)                                                           \
    typedef name##_must_be_a_swarm_ f##_array_;                                               \
    SPARR_BEGIN_KERNEL_(f, name##_item, C, fn, void,                                          \
                        (name##_item *, uint32_t, const f##_context_ *));                     \
    SPARR_THUNK_ bool f##_plain_call_(name##_item *item_, void *any_pass_) {                  \
        const sparr_pass_ *const pass_ = (const sparr_pass_ *)any_pass_;                      \
        fn(SPARR_START_(name##_item, *item_), (uint32_t)pass_->done,                          \
           (const f##_context_ *)pass_->ctx);                                                 \
        return false;                                                                         \
    }                                                                                         \
    SPARR_PLAIN_LOOP_ void f##_plain_(sparr_pass_ *pass_, void *out_) {                       \
        name *const a_ = (name *)pass_->array;                                                \
        (void)out_;                                                                           \
        for (; pass_->done < pass_->max; pass_->done++) {                                     \
            const sparr_block_ b_ = sparr_swarm_add_zeros_(SPARR_OF_(name, a_));              \
            if (!b_.live) return;                                                             \
            SPARR_ON_THROW_(name##_visit_(a_, &b_, 0, SPARR_LISTED_, f##_plain_call_, pass_), \
                            sparr_swarm_doom_(&a_->swarm_, b_.first));                        \
        }                                                                                     \
    }                                                                                         \
    SPARR_DEFINE_SIMD_(f, name, sizeof(name##_item) <= SPARR_MOST_IN_CELLS_, false,           \
                       (fn(SPARR_CONSTRUCT_(target_), i_, ctx_), true), name##_next_vacancy_, \
                       SPARR_SPAWN_STRETCH_)                                                  \
    SPARR_OUTLINE_ size_t f(name *a_, size_t n_, const f##_context_ *ctx_) {                  \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_SPAWNING_, a_, ctx_);                        \
        pass_.max = n_;                                                                       \
        SPARR_RUN_(f, name, pass_, NULL, 0)                                                   \
    }                                                                                         \
    SPARR_END_KERNEL_(f, name)
