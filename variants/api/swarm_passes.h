/* The passes over a swarm: what kernel/pass.h asks of it, and those that take a callback. */
#pragma once

#include "../kernel/update.h"
#include "../swarm/passes.h"
#include "generator.h"

/* The first two arguments of the functions in swarm/. */
#define SPARR_OF_(name, a) &(a)->swarm_, name##_kind_()

/* The plain loop visits whole tiles where it can, unless the function is isolated. Clang keeps an
 * item in registers only if it knows from the start that a visit is unseen, as name##_turns_ tells.
 */
#define SPARR_DEFINE_SWARM_UPDATE_EACH_(name)                                                      \
    SPARR_DEFINE_UPDATE_SINGLY_(name)                                                              \
    enum { name##_turns_ = name##_vectorises_ && sizeof(name##_item) <= SPARR_MOST_TO_TURN_ };     \
    SPARR_INLINE_ void name##_update_turned_(sparr_pass_ *pass_, name##_callback_ fn_) {           \
        name *const a_ = (name *)pass_->array;                                                     \
        void *const ctx_ = (void *)pass_->ctx;                                                     \
        name##_room_ rows_[name##_turns_ ? 64 : 1];                                                \
        SPARR_EACH_BLOCK_(name, a_, b_, pass_->begin, pass_->end) {                                \
            uint64_t live_ = sparr_lanes_below_(b_, pass_->end);                                   \
            sparr_visit_ visit_ = {b_.first, live_, rows_, sizeof *rows_, NULL};                   \
            sparr_swarm_begin_visit_(&a_->swarm_, &visit_, sizeof(name##_item));                   \
            while (live_) {                                                                        \
                const size_t lane_ = sparr_pop_lowest_(&live_);                                    \
                SPARR_ON_THROW_(                                                                   \
                    if (SPARR_LIKELY_(!fn_(SPARR_IN_(name##_item, rows_[lane_]), ctx_))) continue, \
                    sparr_swarm_end_visit_(&a_->swarm_, &visit_, sizeof(name##_item)));            \
                name##_condemn_(pass_, b_.first, sparr_bit_(lane_), 1);                            \
            }                                                                                      \
            sparr_swarm_end_visit_(&a_->swarm_, &visit_, sizeof(name##_item));                     \
        }                                                                                          \
    }                                                                                              \
    SPARR_INLINE_ void name##_update_each_(sparr_pass_ *pass_, name##_callback_ fn_) {             \
        const bool isolated_ = name##_is_isolated_((name *)pass_->array, fn_);                     \
        if (name##_turns_ && !isolated_)                                                           \
            name##_update_turned_(pass_, fn_);                                                     \
        else                                                                                       \
            name##_update_singly_(pass_, fn_,                                                      \
                                  name##_turns_ || isolated_ ? SPARR_UNSEEN_ : SPARR_LISTED_);     \
    }

/* An item that is deleted during a pass stays live until that ends. delete_marked is out of line
 * for the reason that compact is; see ordering.h. */
#define SPARR_DEFINE_SWARM_PASSES_(name)                                                           \
    typedef name *name##_for_mark_;                                                                \
    typedef const name *name##_for_part_;                                                          \
    typedef sparr_f_range_needs_an_ordered_fixed_array_ name##_for_range_;                         \
    SPARR_INLINE_ bool name##_open_(sparr_pass_ *pass_) {                                          \
        return sparr_swarm_open_(pass_, name##_kind_());                                           \
    }                                                                                              \
    SPARR_OUTLINE_ size_t name##_reap_(name *a_) {                                                 \
        return sparr_swarm_reap_(SPARR_OF_(name, a_));                                             \
    }                                                                                              \
    SPARR_INLINE_ size_t name##_close_(const sparr_pass_ *pass_) {                                 \
        const size_t deleted_ =                                                                    \
            sparr_swarm_close_(pass_, name##_kind_()) ? name##_reap_((name *)pass_->array) : 0;    \
        return pass_->purpose == SPARR_READING_ || pass_->purpose == SPARR_SPAWNING_ ? pass_->done \
                                                                                     : deleted_;   \
    }                                                                                              \
    SPARR_INLINE_ sparr_block_ name##_block_(const name *a_, size_t from_, size_t limit_) {        \
        return sparr_swarm_block_(SPARR_OF_(name, a_), from_, limit_);                             \
    }                                                                                              \
    SPARR_INLINE_ void *name##_stretch_(sparr_pass_ *pass_) {                                      \
        return sparr_swarm_stretch_(pass_, name##_kind_());                                        \
    }                                                                                              \
    SPARR_INLINE_ void *name##_next_vacancy_(sparr_pass_ *pass_) {                                 \
        return pass_->done < pass_->max ? sparr_swarm_next_vacancy_(pass_, name##_kind_()) : NULL; \
    }                                                                                              \
    SPARR_PART_(name, const size_t *, counter_, &a_->swarm_.head.count)                            \
    SPARR_AT_SLOT_(name, bool, still_live_, true)                                                  \
    SPARR_INLINE_ void name##_condemn_(sparr_pass_ *pass_, size_t first_, uint64_t lanes_,         \
                                       size_t count_) {                                            \
        sparr_swarm_condemn_(pass_, name##_kind_(), first_, lanes_, count_);                       \
    }                                                                                              \
    SPARR_DEFINE_SWARM_UPDATE_EACH_(name)                                                          \
    SPARR_DEFINE_DELETE_IF_(name)                                                                  \
    /* How many items come before one of `parts` shares. */                                        \
    SPARR_FN_ size_t name##_part_start(const name *a_, size_t part_, size_t parts_) {              \
        SPARR_SPOIL_PROOF_();                                                                      \
        return sparr_swarm_part_start_(SPARR_OF_(name, a_), part_, parts_);                        \
    }                                                                                              \
    /* As delete_if, on the marked items. If `then` is NULL they all go. No marks are left. */     \
    SPARR_OUTLINE_ size_t name##_delete_marked(name *a_, name##_callback_ then_, void *ctx_) {     \
        sparr_pass_ pass_ = sparr_pass_of_(SPARR_DELETING_MARKED_, a_, ctx_);                      \
        if (!name##_open_(&pass_)) return 0;                                                       \
        SPARR_EACH_BLOCK_(name, a_, b_, 0, pass_.end) {                                            \
            uint64_t marks_ = a_->swarm_.pages[b_.first / 64].marks;                               \
            while (then_ && marks_) {                                                              \
                const size_t lane_ = sparr_pop_lowest_(&marks_);                                   \
                SPARR_ON_THROW_(if (name##_visit_(a_, &b_, lane_, SPARR_LISTED_, then_, ctx_))     \
                                    name##_condemn_(&pass_, b_.first, sparr_bit_(lane_), 1),       \
                                name##_close_(&pass_));                                            \
            }                                                                                      \
            name##_condemn_(&pass_, b_.first, marks_, sparr_popcount_(marks_));                    \
        }                                                                                          \
        return name##_close_(&pass_);                                                              \
    }
