/* SPARR_UPDATE, which changes each item and says whether it is to be deleted. */
#pragma once

#include "kernel.h"
#include "pieces.h"
#include "plain.h"

/* Takes `bool fn(name_item *, const C *)`, which may change its item and returns true to delete it.
 *
 *     size_t f(name *, const C *);
 *     void f_mark(name *, const C *, size_t part, size_t parts);
 *     void f_range(name *, size_t begin, size_t end, const C *, uint64_t *marks);
 *
 * f runs fn on each item, and returns how many it deleted. The other two mark instead, so that
 * threads may share the work. f_mark runs one of `parts` shares of a swarm, and f_range the slots
 * [begin, end) of an ordered fixed array, by the rules of mark_if. */
#define SPARR_UPDATE(f, name, C, fn)                                                          \
    SPARR_BEGIN_KERNEL_(f, C, fn, bool, (name##_item *, const f##_context_ *));               \
    SPARR_THUNK_ bool f##_call_(name##_item *item_, void *ctx_) {                             \
        return fn(item_, (const f##_context_ *)ctx_);                                         \
    }                                                                                         \
    SPARR_PLAIN_LOOP_ void f##_plain_(sparr_pass_ *pass_) {                                   \
        name##_update_plainly_(pass_, false, f##_call_);                                      \
    }                                                                                         \
    SPARR_DEFINE_UPDATE_IN_SIMD_(f, name, fn)                                                 \
    SPARR_NOTE_KERNEL_(f, name, uint32_t)                                                     \
    SPARR_INLINE_ size_t f##_run_(sparr_pass_ *pass_) {                                       \
        if (!name##_open_(pass_)) return 0;                                                   \
        SPARR_RUN_PASS_(name, *pass_, run_, if (!f##_try_(&run_, NULL, 0)) f##_plain_(&run_)) \
        return name##_close_(pass_);                                                          \
    }                                                                                         \
    SPARR_FN_ size_t f(name *a_, const f##_context_ *ctx_) {                                  \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_DELETING_, a_, ctx_);                        \
        return f##_run_(&pass_);                                                              \
    }                                                                                         \
    SPARR_FN_ void f##_mark(name##_if_swarm_ a_, const f##_context_ *ctx_, size_t part_,      \
                            size_t parts_) {                                                  \
        sparr_pass_ pass_ = name##_part_(a_, ctx_, part_, parts_);                            \
        f##_run_(&pass_);                                                                     \
    }                                                                                         \
    SPARR_FN_ void f##_range(name##_if_ordered_ a_, size_t begin_, size_t end_,               \
                             const f##_context_ *ctx_, uint64_t *marks_) {                    \
        sparr_pass_ pass_ = name##_range_(a_, ctx_, begin_, end_, marks_);                    \
        f##_run_(&pass_);                                                                     \
    }                                                                                         \
    SPARR_END_KERNEL_(f, name)

/* The SIMD loop gives the function a copy of the item's true type; see pieces.h. */
#if SPARR_VECTOR_BYTES_
#define SPARR_DEFINE_UPDATE_IN_SIMD_(f, name, fn)                                           \
    enum { f##_size_ = name##_has_simd_ ? sizeof(name##_item) : 1 };                        \
    SPARR_THUNK_ bool f##_lane_(name##_item *item_, const void *ctx_) {                     \
        SPARR_OWN_(name##_item, f##_size_) own_;                                            \
        if (!SPARR_SPLITS_CELLS_) return fn(item_, (const f##_context_ *)ctx_);             \
        SPARR_COPY_OWN_(name##_item, &own_, item_, f##_size_)                               \
        const bool verdict_ = fn(SPARR_IN_(name##_item, own_), (const f##_context_ *)ctx_); \
        SPARR_COPY_OWN_(name##_item, item_, &own_, f##_size_)                               \
        return verdict_;                                                                    \
    }                                                                                       \
    typedef name##_item f##_element_;                                                       \
    SPARR_DEFINE_SIMD_(f, name, name##_has_simd_, name##_stretch_, fn(target_, ctx_),       \
                       name##_update_stretch_(memory_, pass_, pure_, f##_lane_, ctx_))

/* The loop over a stretch's blocks. lanes.h has the loop over each one's lanes. */
#define SPARR_DEFINE_SIMD_UPDATE_(name)                                                      \
    SPARR_INLINE_ void name##_update_stretch_(void *memory_, sparr_pass_ *pass_, bool pure_, \
                                              name##_kernel_ fn_, const void *ctx_) {        \
        sparr_pass_ own_ = *pass_;                                                           \
        for (sparr_block_ b_ = sparr_block_of_(0, own_.begin, 0);                            \
             (b_ = name##_block_in_(memory_, &own_, b_.end)).live;) {                        \
            const uint64_t dead_ =                                                           \
                b_.live & name##_verdicts_((name *)own_.array, b_, pure_, fn_, ctx_);        \
            name##_condemn_(&own_, b_.first, dead_, sparr_popcount_(dead_));                 \
        }                                                                                    \
        pass_->done = own_.done;                                                             \
    }
#else
#define SPARR_DEFINE_UPDATE_IN_SIMD_(f, name, fn) SPARR_DEFINE_SIMD_(f, name, false, , , )
#define SPARR_DEFINE_SIMD_UPDATE_(name)
#endif
