/* A pass calls a function of the user's on the items of each block, and gets a mask of verdicts: a
 * set bit says that an item should be deleted. It then deletes those items, or writes the mask to
 * marks. Marks are the user's array of SPARR_MARK_WORDS(capacity) words, with a bit for each slot.
 * They let threads judge ranges of one array, and one thread delete afterwards.
 *
 * The calls are made from typed code, and so from macros. Through an untyped go-between, GCC at -Og
 * finds the function too late to inline it, which is an error if that is always_inline. */
#ifndef SPARR_API_PASSES_H_
#define SPARR_API_PASSES_H_

#include "../kernel/engine.h"
#include "loops.h"
#include "runners.h"

/* Declares i as each slot that is marked and live, in an ordered array. The body may add and
 * delete. */
#define SPARR_FOREACH_MARKED(name, a, marks, i)                                  \
    for (name##_must_be_ordered_ sparr_loop##i = name##_first_marked_(a, marks); \
         sparr_loop##i.slot_ != SPARR_NONE; sparr_loop##i.slot_ = SPARR_NONE)    \
        for (size_t i; (i = sparr_loop##i.slot_) != SPARR_NONE;                  \
             name##_seek_marked_(&sparr_loop##i, sparr_loop##i.slot_ + 1))

/* The marks start out zero. A bad range gives a pass that does nothing. */
SPARR_INLINE_ sparr_pass_ sparr_marking_(size_t begin, size_t end, size_t capacity,
                                         uint64_t *marks) {
    sparr_pass_ pass = {true, true, 0, marks, 0, NULL};
    if (!sparr_may_mark_(begin, end, capacity)) return pass;
    pass.begin = begin, pass.end = sparr_min_(end, capacity);
    if (marks) SPARR_MEMSET_(marks + begin / 64, 0, SPARR_WORD_BYTES_(pass.end - begin));
    return pass;
}

/* Defines a pass, which returns how many items it deleted. `verdicts` is an expression for those of
 * the block `b_`. It may use `vector_bytes_`, which is 0 in a pass that needs no vectors. */
#define SPARR_DEFINE_PASS_(name, function, fn_type, ctx_type, verdicts)                           \
    SPARR_INLINE_ size_t function(name *a_, sparr_pass_ pass_, size_t vector_bytes_, fn_type fn_, \
                                  ctx_type ctx_) {                                                \
        const size_t count_ = ((void)vector_bytes_, name##_count(a_));                            \
        size_t deleted_ = 0;                                                                      \
        SPARR_EACH_BLOCK_(name, a_, b_, pass_.begin, pass_.end) {                                 \
            const uint64_t dead_ = b_.live & (verdicts);                                          \
            if (SPARR_LIKELY_(!dead_)) continue;                                                  \
            if (!pass_.marking)                                                                   \
                deleted_ += name##_release_lanes_(a_, b_.first, dead_);                           \
            else if (pass_.marks)                                                                 \
                pass_.marks[b_.first / 64] |= dead_ << b_.first % 64;                             \
        }                                                                                         \
        sparr_check_callback_(name##_count(a_), count_ - deleted_);                               \
        return deleted_;                                                                          \
    }

/* How an ordered array deletes by a mask, and finds marked slots. It reads no word of the marks
 * that its slots know to have no item. */
#define SPARR_DEFINE_MARKS_(name, slots)                                                          \
    typedef name *name##_ordered_;                                                                \
    typedef struct {                                                                              \
        const name *array_;                                                                       \
        const uint64_t *marks_;                                                                   \
        size_t slot_;                                                                             \
    } name##_must_be_ordered_;                                                                    \
    SPARR_INLINE_ name *name##_unwrap_(name *a_) { return a_; }                                   \
    SPARR_INLINE_ size_t name##_release_lanes_(name *a_, size_t first_, uint64_t lanes_) {        \
        lanes_ = slots##release_block_(name##_slots_(a_), first_, lanes_);                        \
        SPARR_IF_POISONING_(name##_guard_(a_, first_, lanes_));                                   \
        return sparr_popcount_(lanes_);                                                           \
    }                                                                                             \
    /* Deletes the marked items, and returns how many. Marks on holes are ignored. */             \
    SPARR_FN_ size_t name##_delete_marked(name *a_, const uint64_t *marks_) {                     \
        size_t deleted_ = 0;                                                                      \
        for (size_t i_ = 0; (i_ = slots##used_word_(name##_slots_(a_), i_)) != SPARR_NONE; i_++)  \
            if (marks_[i_]) deleted_ += name##_release_lanes_(a_, 64 * i_, marks_[i_]);           \
        return deleted_;                                                                          \
    }                                                                                             \
    SPARR_FN_ void name##_seek_marked_(name##_must_be_ordered_ *loop_, size_t from_) {            \
        for (size_t i_ = from_ / 64;                                                              \
             (i_ = slots##used_word_(name##_slots_(loop_->array_), i_)) != SPARR_NONE; i_++) {    \
            for (uint64_t rest_ = loop_->marks_[i_] & sparr_bits_between_(i_, from_, SPARR_NONE); \
                 rest_;)                                                                          \
                if (name##_live_(loop_->array_,                                                   \
                                 loop_->slot_ = 64 * i_ + sparr_pop_lowest_(&rest_)))             \
                    return;                                                                       \
        }                                                                                         \
        loop_->slot_ = SPARR_NONE;                                                                \
    }                                                                                             \
    SPARR_FN_ name##_must_be_ordered_ name##_first_marked_(const name *a_,                        \
                                                           const uint64_t *marks_) {              \
        name##_must_be_ordered_ loop_ = {a_, marks_, 0};                                          \
        name##_seek_marked_(&loop_, 0);                                                           \
        return loop_;                                                                             \
    }

/* Calls fn on each row of a block, in the kind of loop that suits its holes. */
#define SPARR_DEFINE_ROW_JUDGE_(name, function, fn_type, ctx_type)                        \
    SPARR_INLINE_ uint64_t function(sparr_block_ b_, fn_type fn_, ctx_type ctx_) {        \
        name##_item *const rows_ = (name##_item *)b_.bytes;                               \
        uint64_t verdicts_ = 0, live_ = b_.live;                                          \
        if (!SPARR_DEBUG_BUILD_ && live_ == SPARR_ALL_) {                                 \
            SPARR_UNROLL_MORE_                                                            \
            for (size_t lane_ = 0; lane_ < 64; lane_++)                                   \
                SPARR_NOTE_VERDICT_(verdicts_, lane_, fn_(rows_ + lane_, ctx_))           \
        } else if (!SPARR_DEBUG_BUILD_ && sparr_dense_(live_)) {                          \
            while (live_) {                                                               \
                const size_t low_ = sparr_lowest_(live_), high_ = sparr_pop_run_(&live_); \
                SPARR_UNROLL_                                                             \
                for (size_t lane_ = low_; lane_ <= high_; lane_++)                        \
                    SPARR_NOTE_VERDICT_(verdicts_, lane_, fn_(rows_ + lane_, ctx_))       \
            }                                                                             \
        } else {                                                                          \
            SPARR_UNROLL_                                                                 \
            SPARR_JUDGE_EACH_(verdicts_, live_, lane_, fn_(rows_ + lane_, ctx_))          \
        }                                                                                 \
        return verdicts_;                                                                 \
    }

/* The pass over ordered rows, and mark_if. */
#define SPARR_DEFINE_ROW_PASSES_(name)                                                            \
    SPARR_DEFINE_ROW_JUDGE_(name, name##_judge_, name##_callback_, void *)                        \
    SPARR_DEFINE_PASS_(name, name##_calling_, name##_callback_, void *,                           \
                       name##_judge_(b_, fn_, ctx_))                                              \
    /* As delete_if on the slots [begin, end), but it writes their marks and deletes nothing. */  \
    /* Both ends are multiples of 64, unless `end` is the capacity. `marks` may be NULL. */       \
    SPARR_INLINE_ void name##_mark_if(name *a_, size_t begin_, size_t end_, name##_callback_ fn_, \
                                      void *ctx_, uint64_t *marks_) {                             \
        name##_calling_(a_, sparr_marking_(begin_, end_, name##_capacity(a_), marks_), 0, fn_,    \
                        ctx_);                                                                    \
    }

/* delete_if, by a pass over blocks. */
#define SPARR_DELETE_BY_BLOCKS_(name)                                                            \
    /* Calls `bool fn(name_item *, void *ctx)` once on each item, which it may change. */        \
    /* Deletes those for which it returns true, and says how many. fn must not use the array. */ \
    SPARR_INLINE_ size_t name##_delete_if(name *a_, name##_callback_ fn_, void *ctx_) {          \
        return name##_calling_(a_, sparr_deleting_(), 0, fn_, ctx_);                             \
    }

/* The same by the array's own loop, which is faster for slots other than the bitmap. If fn has
 * changed the count, the current item may be gone already. */
#define SPARR_DELETE_BY_LOOP_(name)                                                     \
    /* Its contract is that of the delete_if above. */                                  \
    SPARR_INLINE_ size_t name##_delete_if(name *a_, name##_callback_ fn_, void *ctx_) { \
        const size_t count_ = name##_count(a_);                                         \
        size_t deleted_ = 0;                                                            \
        SPARR_FOREACH(name, a_, p_) {                                                   \
            if (!fn_(p_, ctx_)) continue;                                               \
            if (name##_count(a_) != count_ - deleted_) break;                           \
            name##_delete(a_, p_);                                                      \
            deleted_++;                                                                 \
        }                                                                               \
        sparr_check_callback_(name##_count(a_), count_ - deleted_);                     \
        return deleted_;                                                                \
    }

#endif /* SPARR_API_PASSES_H_ */
