/* The passes over a fixed array: what kernel/pass.h asks of it, and marks. A condemned item is
 * deleted at once, or gets a bit in the user's marks. Those are an array of
 * SPARR_MARK_WORDS(capacity) words. They let threads run ranges of one array, and one thread delete
 * afterwards. */
#pragma once

#include "../kernel/update.h"
#include "loops.h"

/* Declares i as each slot that is marked and live, in an ordered array. The body may add and
 * delete. */
#define SPARR_FOREACH_MARKED(name, a, marks, i)                                  \
    for (name##_must_be_ordered_ sparr_loop##i = name##_first_marked_(a, marks); \
         sparr_loop##i.slot_ != SPARR_NONE; sparr_loop##i.slot_ = SPARR_NONE)    \
        for (size_t i; (i = sparr_loop##i.slot_) != SPARR_NONE;                  \
             name##_seek_marked_(&sparr_loop##i, sparr_loop##i.slot_ + 1))

/* A range's marks start out zero. Two threads whose ranges shared a word of those would overwrite
 * each other's, so such a range is refused. */
SPARR_INLINE_ bool sparr_fixed_open_(sparr_pass_ *pass, size_t capacity, bool idle) {
    if (pass->purpose == SPARR_READING_) return true;
    if (!sparr_may_update_tiles_(idle)) return false;
    if (pass->purpose == SPARR_DELETING_) return true;
    pass->end = sparr_min_(pass->end, capacity);
    if (pass->begin >= pass->end) return false;
    if (!sparr_may_mark_(pass->begin % 64 == 0 && (pass->end % 64 == 0 || pass->end == capacity)))
        return false;
    if (pass->marks)
        SPARR_MEMSET_(pass->marks + pass->begin / 64, 0,
                      SPARR_WORD_BYTES_(pass->end - pass->begin));
    return true;
}

/* The whole array is one stretch. */
#define SPARR_DEFINE_FIXED_PASSES_(name, slots)                                          \
    typedef sparr_f_mark_and_f_part_need_a_swarm_ name##_for_mark_, name##_for_part_;    \
    SPARR_PART_(name, bool, is_idle_, name##_has_rows_ || !*name##_visits_(a_, 0))       \
    SPARR_INLINE_ bool name##_open_(sparr_pass_ *pass_) {                                \
        const name *const a_ = (const name *)pass_->array;                               \
        return sparr_fixed_open_(pass_, name##_capacity(a_), name##_is_idle_(a_));       \
    }                                                                                    \
    SPARR_INLINE_ size_t name##_close_(const sparr_pass_ *pass_) { return pass_->done; } \
    SPARR_INLINE_ void *name##_stretch_(sparr_pass_ *pass_) {                            \
        if (pass_->stretch_end == pass_->end) return NULL;                               \
        pass_->stretch_end = pass_->end;                                                 \
        return name##_place_((const name *)pass_->array, pass_->begin);                  \
    }                                                                                    \
    SPARR_PART_(name, const size_t *, counter_, &name##_slots_(a_).head->count)          \
    SPARR_AT_SLOT_(name, bool, still_live_, slots##live_(name##_slots_(a_), slot_))

/* The plain loop of an array that is built on the bitmap. */
#define SPARR_DEFINE_UPDATE_BY_BLOCKS_(name)                                               \
    SPARR_INLINE_ void name##_condemn_(sparr_pass_ *pass_, size_t first_, uint64_t lanes_, \
                                       size_t count_) {                                    \
        name *const a_ = (name *)pass_->array;                                             \
        if (!lanes_) return;                                                               \
        if (pass_->purpose == SPARR_DELETING_) {                                           \
            sparr_bitmap_release_bits_(name##_slots_(a_), first_ / 64, lanes_, count_);    \
            SPARR_IF_POISONING_(name##_guard_(a_, first_, lanes_));                        \
            pass_->done += count_;                                                         \
        } else if (pass_->marks) {                                                         \
            pass_->marks[first_ / 64] |= lanes_;                                           \
        }                                                                                  \
    }                                                                                      \
    SPARR_DEFINE_UPDATE_SINGLY_(name)                                                      \
    SPARR_INLINE_ void name##_update_each_(sparr_pass_ *pass_, name##_callback_ fn_) {     \
        const sparr_visiting_ seen_ = pass_->is_range ? SPARR_IN_A_RANGE_ : SPARR_LISTED_; \
        const bool isolated_ = name##_is_isolated_((name *)pass_->array, fn_);             \
        name##_update_singly_(pass_, fn_, isolated_ ? SPARR_UNSEEN_ : seen_);              \
    }

#define SPARR_DEFINE_MARK_IF_(name)                                                               \
    /* As delete_if on the slots [begin, end), but it writes their marks and deletes nothing. */  \
    /* Both ends are multiples of 64, unless `end` is the capacity. `marks` may be NULL. */       \
    SPARR_INLINE_ void name##_mark_if(name *a_, size_t begin_, size_t end_, name##_callback_ fn_, \
                                      void *ctx_, uint64_t *marks_) {                             \
        sparr_pass_ pass_ = sparr_range_(a_, ctx_, begin_, end_, marks_);                         \
        if (name##_open_(&pass_)) name##_update_each_(&pass_, fn_);                               \
    }

/* The plain loop of other slots, for which SPARR_FOREACH is faster than blocks, or has another
 * order. The function may have deleted its own item, which is the only one that it may delete from
 * an array that is not ordered. */
#define SPARR_DEFINE_UPDATE_BY_LOOP_(name)                                                   \
    SPARR_INLINE_ void name##_condemn_(sparr_pass_ *pass_, size_t first_, uint64_t lanes_,   \
                                       size_t count_) {                                      \
        if (count_ && pass_->marks) pass_->marks[first_ / 64] |= lanes_;                     \
    }                                                                                        \
    SPARR_INLINE_ void name##_update_each_(sparr_pass_ *pass_, name##_callback_ fn_) {       \
        name *const a_ = (name *)pass_->array;                                               \
        void *const ctx_ = (void *)pass_->ctx;                                               \
        if (pass_->purpose == SPARR_MARKING_) {                                              \
            for (size_t i_ = pass_->begin; i_ < pass_->end; i_++)                            \
                if (name##_live_(a_, i_) && fn_((name##_item *)name##_place_(a_, i_), ctx_)) \
                    name##_condemn_(pass_, i_, sparr_bit_(i_), 1);                           \
            return;                                                                          \
        }                                                                                    \
        SPARR_FOREACH(name, a_, p_) {                                                        \
            const size_t before_ = *name##_counter_(a_);                                     \
            if (!fn_(p_, ctx_)) continue;                                                    \
            if (*name##_counter_(a_) < before_ &&                                            \
                (!name##_is_ordered_ || name##_index(a_, p_) == SPARR_NONE))                 \
                continue;                                                                    \
            name##_delete(a_, p_);                                                           \
            pass_->done++;                                                                   \
        }                                                                                    \
    }

/* How an ordered array marks, deletes by a mask, and finds marked slots. It reads no word of the
 * marks that its slots know to have no item. */
#define SPARR_DEFINE_MARKS_(name, slots)                                                          \
    enum { name##_is_ordered_ = true };                                                           \
    typedef name *name##_for_range_;                                                              \
    typedef struct {                                                                              \
        const name *array_;                                                                       \
        const uint64_t *marks_;                                                                   \
        size_t slot_;                                                                             \
    } name##_must_be_ordered_;                                                                    \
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
