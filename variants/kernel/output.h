/* SPARR_OUTPUT, which fills an element of the user's buffer from each item. */
#pragma once

#include "filling.h"
#include "kernel.h"
#include "plain.h"

/* Takes `bool fn(V *out, const name_item *, const C *)`, which returns false to leave an item out.
 * Its element starts as zeros, or in C++ as V().
 *
 *     size_t f(const name *, V *out, size_t max, const C *);
 *
 * f fills one V for each of the other items, in loop order and up to max, and returns how many. It
 * never reads `out`. Elements past that count are unspecified. */
#define SPARR_OUTPUT(f, name, V, C, fn)                                                            \
    typedef V f##_element_;                                                                        \
    SPARR_BEGIN_KERNEL_(f, C, fn, bool,                                                            \
                        (f##_element_ *, const name##_item *, const f##_context_ *));              \
    SPARR_STATIC_ASSERT_(SPARR_TRIVIAL_(f##_element_), f##_element_must_be_trivially_copyable_);   \
    SPARR_PLAIN_LOOP_ void f##_plain_(sparr_pass_ *pass_, f##_element_ *out_) {                    \
        const name *const a_ = (const name *)pass_->array;                                         \
        const size_t *const count_ = name##_counter_(a_), max_ = pass_->max;                       \
        const f##_context_ *const ctx_ = (const f##_context_ *)pass_->ctx;                         \
        size_t filled_ = 0;                                                                        \
        name##_room_ room_;                                                                        \
        SPARR_EACH_BLOCK_(name, a_, b_, pass_->begin, filled_ < max_ ? pass_->end : 0) {           \
            uint64_t live_ = sparr_lanes_below_(b_, pass_->end);                                   \
            bool unsure_ = false;                                                                  \
            SPARR_EACH_LANE_(name, live_, lane_, {                                                 \
                if (filled_ == max_) break;                                                        \
                if (unsure_ && !name##_still_live_(a_, b_.first + lane_)) continue;                \
                const name##_item *const item_ = name##_peek_(&b_, lane_, &room_);                 \
                const size_t before_ = *count_;                                                    \
                SPARR_ROOM_(f##_element_) element_;                                                \
                SPARR_START_(f##_element_, element_);                                              \
                const bool kept_ = fn(SPARR_IN_(f##_element_, element_), item_, ctx_);             \
                unsure_ = unsure_ || !SPARR_PROVEN_ZERO_(before_ ^ *count_);                       \
                SPARR_COPY_WHOLE_(out_ + filled_, &element_, sizeof *out_)                         \
                filled_ += kept_;                                                                  \
            })                                                                                     \
        }                                                                                          \
        pass_->done = filled_;                                                                     \
    }                                                                                              \
    SPARR_DEFINE_OUTPUT_IN_SIMD_(f, name, fn)                                                      \
    SPARR_NOTE_KERNEL_(f, name, f##_element_)                                                      \
    SPARR_FN_ size_t f(const name *a_, f##_element_ *out_, size_t max_,                            \
                       const f##_context_ *ctx_) {                                                 \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_READING_, a_, ctx_);                              \
        const size_t most_ = sparr_min_(pass_.max = max_, *name##_counter_(a_));                   \
        if (!most_ || !name##_open_(&pass_)) return 0;                                             \
        SPARR_RUN_PASS_(name, pass_, run_,                                                         \
                        if (!f##_try_(&run_, out_, most_ * sizeof *out_)) f##_plain_(&run_, out_)) \
        name##_close_(&pass_);                                                                     \
        return pass_.done;                                                                         \
    }                                                                                              \
    SPARR_END_KERNEL_(f, name)

#if SPARR_VECTOR_BYTES_
#define SPARR_DEFINE_OUTPUT_IN_SIMD_(f, name, fn)                                                  \
    enum {                                                                                         \
        f##_fits_ = name##_has_simd_ && sizeof(f##_element_) <= 256,                               \
        f##_size_ = f##_fits_ ? sizeof(f##_element_) : 4,                                          \
        f##_in_cells_ = f##_size_ % 4 == 0                                                         \
    };                                                                                             \
    SPARR_DEFINE_FILLER_(f, name##_room_ room_; const name##_item *const item_ =                   \
                                                    name##_borrow_(b_, lane_, donor_, &room_),     \
                                                fn(out_, item_, (const f##_context_ *)ctx_))       \
    SPARR_INLINE_ void f##_fill_stretch_(void *memory_, void *out_, sparr_pass_ *pass_,            \
                                         bool pure_, const void *ctx_) {                           \
        SPARR_LINE_ALIGNED_ uint32_t stage_[16 * f##_size_];                                       \
        const sparr_job_ job_ = {f##_size_, sizeof(name##_item),      f##_in_cells_,               \
                                 pure_,     name##_borrows_ && pure_, false};                      \
        sparr_pass_ own_ = *pass_;                                                                 \
        for (sparr_block_ b_ = sparr_block_of_(0, own_.begin, 0);                                  \
             own_.done < own_.max && (b_ = name##_block_in_(memory_, &own_, b_.end)).live;)        \
            own_.done += sparr_output_block_(b_, (unsigned char *)out_ + own_.done * f##_size_,    \
                                             own_.max - own_.done, stage_, job_, f##_fill_, ctx_); \
        pass_->done = own_.done;                                                                   \
    }                                                                                              \
    SPARR_DEFINE_SIMD_(                                                                            \
        f, name, f##_fits_, name##_stretch_,                                                       \
        (SPARR_CONSTRUCT_(target_), fn(target_, (const name##_item *)source_, ctx_)),              \
        f##_fill_stretch_(memory_, out_, pass_, pure_, ctx_))
#else
#define SPARR_DEFINE_OUTPUT_IN_SIMD_(f, name, fn) SPARR_DEFINE_SIMD_(f, name, false, , , )
#endif
