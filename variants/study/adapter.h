/* The study's slots, the chunks and the lists, work on one slot at a time. This adapter makes
 * blocks of them, and lets a loop follow their own cursors. Beside take_, release_, live_, next_,
 * clear_, copy_ and check_, such a kind has:
 *
 *     take_more_(s, from, max)   follows a take_ that gave from - 1, and takes up to max more
 *                                slots if take_ would give those next; it says how many
 *     edge_(s, slot)             gives the end of the slots whose rows adjoin this one's
 *     cursor_                    is a type for a loop's place
 *     begin_(&s, &c)             puts a cursor at the first item, and says whether there is one
 *     step_(&s, &c)              moves it on, allowing for what the loop's body changed */
#pragma once

#include "../api/families.h"

/* Defines the rest of what base/block.h asks of a kind. next_ might search far past a limit. */
#define SPARR_ADAPT_(slots)                                                                     \
    SPARR_INLINE_ size_t slots##run_end_(slots s, size_t slot) {                                \
        const size_t edge = slots##edge_(s, slot);                                              \
        while (slot < edge && slots##live_(s, slot)) slot++;                                    \
        return slot;                                                                            \
    }                                                                                           \
    SPARR_INLINE_ sparr_block_ slots##block_(slots s, size_t from, size_t limit) {              \
        size_t first = limit == SPARR_NONE ? slots##next_(s, from) : from;                      \
        while (first < limit && !slots##live_(s, first)) first++;                               \
        if (first >= limit) return sparr_no_block_();                                           \
        sparr_block_ b = sparr_full_block_(first, slots##edge_(s, first));                      \
        b.live = 0;                                                                             \
        for (size_t slot = b.end; slot-- > first;)                                              \
            b.live = b.live << 1 | (uint64_t)slots##live_(s, slot);                             \
        return b;                                                                               \
    }                                                                                           \
    SPARR_INLINE_ sparr_block_ slots##take_block_(slots s, size_t max) {                        \
        const size_t first = slots##take_(s);                                                   \
        if (first == SPARR_NONE) return sparr_no_block_();                                      \
        return sparr_full_block_(                                                               \
            first,                                                                              \
            first + 1 + slots##take_more_(s, first + 1, sparr_min_(max - 1, 63 - first % 64))); \
    }

/* The same for an ordered kind, which also has take_at_. */
#define SPARR_ADAPT_ORDERED_(slots)                                                      \
    SPARR_ADAPT_(slots)                                                                  \
    SPARR_INLINE_ uint64_t slots##release_block_(slots s, size_t first, uint64_t mask) { \
        for (uint64_t rest = mask; rest;) {                                              \
            const size_t lane = sparr_pop_lowest_(&rest);                                \
            if (slots##live_(s, first + lane))                                           \
                slots##release_(s, first + lane);                                        \
            else                                                                         \
                mask &= ~sparr_bit_(lane);                                               \
        }                                                                                \
        return mask;                                                                     \
    }                                                                                    \
    SPARR_INLINE_ size_t slots##used_word_(slots s, size_t index) {                      \
        return index < SPARR_WORDS_(s.capacity) ? index : SPARR_NONE;                    \
    }

/* Defines the state of an array's loops. `row` is an expression for the item at `loop_->own`. */
#define SPARR_DEFINE_STUDY_CURSOR_(name, slots, row)                                               \
    typedef struct {                                                                               \
        sparr_cursor_ at;                                                                          \
        slots view;                                                                                \
        slots##cursor_ own;                                                                        \
        name##_item *rows;                                                                         \
    } name##_loop_;                                                                                \
    SPARR_INLINE_ name##_loop_ name##_begin_(const name *a_) {                                     \
        name##_loop_ loop_;                                                                        \
        loop_.at = sparr_cursor_of_(0, 0);                                                         \
        loop_.view = name##_slots_(a_);                                                            \
        loop_.rows = (name##_item *)name##_rows_(a_);                                              \
        loop_.at.more = slots##begin_(&loop_.view, &loop_.own);                                    \
        return loop_;                                                                              \
    }                                                                                              \
    SPARR_INLINE_ void name##_aim_(name##_loop_ *loop_) { loop_->at.position = (uintptr_t)(row); } \
    SPARR_INLINE_ void name##_advance_(name##_loop_ *loop_) {                                      \
        loop_->at.more = slots##step_(&loop_->view, &loop_->own);                                  \
    }

/* The parts of an array whose slots are the expression `view`, and whose rows are its member
 * items_. `slot` says where a cursor is, from one of its members on. */
#define SPARR_STUDY_PARTS_(name, slots, view, slot) \
    SPARR_PART_(name, slots, slots_, view)          \
    SPARR_PART_(name, void *, rows_, a_->items_)    \
    SPARR_ROWS_AT_(name, a_->items_)                \
    SPARR_NO_GENERATIONS_(name)                     \
    SPARR_DEFINE_STUDY_CURSOR_(name, slots, loop_->rows + (loop_->own.slot))

#define SPARR_STUDY_ROWS_(name, slots, bytes_held) \
    enum { name##_on_bitmap_ = false };            \
    SPARR_ORDERED_ROWS_(name, slots, SPARR_DEFINE_UPDATE_BY_LOOP_, bytes_held)
