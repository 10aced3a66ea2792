/* What an ordered array can do with marks: delete_marked and SPARR_FOREACH_MARKED. */
#ifndef SPARR_API_MARKS_H_
#define SPARR_API_MARKS_H_

#include "loops.h"
#include "sweep.h"

#define SPARR_FOREACH_MARKED(name, a, marks, i)                                                    \
    SPARR_LOOP_(name##_must_be_ordered_, sparr_loop##i, name##_marked_first_(a, marks), size_t, i, \
                sparr_loop##i.slot, name##_marked_onward_(&sparr_loop##i))

/* The first block from `index` on that may have an item. Other blocks' marks are never read. */
SPARR_INLINE_ size_t sparr_block_worth_reading_(sparr_array_ a, size_t index) {
    return a.slots_->bitmap_ ? sparr_bitmap_used_word_(a.slots_->bitmap_(a.self), index) : index;
}

SPARR_INLINE_ size_t sparr_delete_marked_(sparr_array_ a, const uint64_t *marks) {
    size_t deleted = 0;
    for (size_t index = sparr_block_worth_reading_(a, 0); index < SPARR_WORDS_(a.capacity);
         index = sparr_block_worth_reading_(a, index + 1))
        if (marks[index]) deleted += sparr_delete_each_(a, index * 64, marks[index]);
    return deleted;
}

/* The state of SPARR_FOREACH_MARKED. */
typedef struct {
    const void *array;
    const uint64_t *marks;
    size_t slot;
    bool more;
} sparr_marked_;

/* Moves to the lowest slot >= from that is marked and live, if there is one. */
SPARR_INLINE_ bool sparr_marked_seek_(sparr_array_ a, sparr_marked_ *loop, size_t from) {
    for (size_t index = sparr_block_worth_reading_(a, from / 64); index < SPARR_WORDS_(a.capacity);
         index = sparr_block_worth_reading_(a, index + 1)) {
        for (uint64_t rest = loop->marks[index] & sparr_bits_between_(index, from, a.capacity);
             rest;) {
            loop->slot = index * 64 + sparr_pop_lowest_(&rest);
            if (sparr_live_(a, loop->slot)) return true;
        }
    }
    return false;
}

#define SPARR_DEFINE_MARKED_(name)                                                                 \
    typedef sparr_marked_ name##_must_be_ordered_;                                                 \
    SPARR_FN_ size_t name##_delete_marked(name *a_, const uint64_t *marks_) {                      \
        return sparr_delete_marked_(name##_array_(a_), marks_);                                    \
    }                                                                                              \
    SPARR_FN_ sparr_marked_ name##_marked_first_(const name *a_, const uint64_t *marks_) {         \
        sparr_marked_ loop_ = {a_, marks_, 0, false};                                              \
        loop_.more = sparr_marked_seek_(name##_array_(a_), &loop_, 0);                             \
        return loop_;                                                                              \
    }                                                                                              \
    SPARR_FN_ void name##_marked_onward_(sparr_marked_ *loop_) {                                   \
        loop_->more =                                                                              \
            sparr_marked_seek_(name##_array_((const name *)loop_->array), loop_, loop_->slot + 1); \
    }

#endif /* SPARR_API_MARKS_H_ */
