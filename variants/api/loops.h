/* The loops, each of which takes the place of a `for (...)` and evaluates `a` once.
 *
 * Each declares its state with a type that only a variant with that loop has. The type's name is
 * therefore the compiler's error for a loop on the wrong variant. */
#pragma once

#include "../slots/cursor.h"
#include "items.h"

/* These two declare p as a pointer to each item of an array of rows. The body may add, and may
 * delete the current item. In an ordered array it may delete any. */
#define SPARR_FOREACH(name, a, p) \
    SPARR_ROW_LOOP_(name, sparr_loop##p, name##_begin_mutable_(a), name##_item *, p)
#define SPARR_FOREACH_CONST(name, a, p) \
    SPARR_ROW_LOOP_(name, sparr_loop##p, name##_begin_(a), const name##_item *, p)
#define SPARR_ROW_LOOP_(name, loop, begin, type, p)                                         \
    SPARR_LOOP_(name##_must_be_stored_in_rows_, loop, begin,                                \
                name##_on_bitmap_ ? SPARR_SEE_MASK_(loop.at) : name##_aim_(&loop), type, p, \
                p = SPARR_AS_POINTER_(type, loop.at.position), name##_advance_)

/* Declares i as each live slot of a TileSA or a ColumnSA. The body may add and delete. */
#define SPARR_FOREACH_SLOT(name, a, i)                                                       \
    SPARR_LOOP_(name##_must_be_a_ColumnSA_or_a_TileSA_, sparr_loop##i, name##_begin_(a),     \
                SPARR_SEE_MASK_(sparr_loop##i.at), size_t, i, i = sparr_loop##i.at.position, \
                name##_advance_)

/* Declares `id` as that of each item of a swarm, in loop order. The body may add, and may delete
 * the current item, or any item of a stable swarm. */
#define SPARR_FOREACH_ID(name, a, id)                                                       \
    SPARR_LOOP_(name##_must_be_a_swarm_, sparr_loop##id, name##_begin_ids_(a),              \
                SPARR_SEE_MASK_(sparr_loop##id.at), name##_id, id,                          \
                id.bits = *SPARR_AS_POINTER_(const uint64_t *, sparr_loop##id.at.position), \
                name##_advance_ids_)

/* The same, but it also declares `item` as a const copy of each item. A third `for` runs once to
 * declare that, and a `break` shows in that it leaves `in_body` set. */
#define SPARR_FOREACH_VALUE(name, a, id, item) SPARR_VALUE_LOOP_(name, a, sparr_loop##id, id, item)
#define SPARR_VALUE_LOOP_(name, a, loop, id, item)                                            \
    for (name##_must_be_a_swarm_ loop = name##_begin_(a); loop.at.more; loop.at.more = false) \
        for (name##_id id;                                                                    \
             loop.at.more && (SPARR_SEE_MASK_(loop.at), id = name##_id_at_(&loop), (void)id,  \
                                                        loop.in_body = true, true);           \
             loop.in_body ? (void)(loop.at.more = false) : name##_advance_(&loop))            \
            for (const name##_item item = name##_value_at_(&loop); (void)item, loop.in_body;  \
                 loop.in_body = false)

/* Declares s as each span of rows: the s.count items from the pointer s.items and the slot s.first
 * on. The body must not add or delete. */
#define SPARR_FOREACH_SPAN(name, a, s) \
    for (name##_must_be_a_fixed_array_of_rows_ s = name##_spans_(a); s.count; name##_next_span_(&s))

/* Declares b as each block of a ColumnSA that has an item. Bit k of b.live says whether the slot
 * b.first + k is live. */
#define SPARR_FOREACH_BLOCK(name, a, b)                                              \
    for (name##_must_be_a_ColumnSA_for_blocks_ b = name##_block_from_(a, 0); b.live; \
         b = name##_after_(b))

/* One `for` cannot declare two types, so there are two. The outer runs once, which lets `break`
 * leave both. SPARR_FOREACH(rain, &drops, d) comes to this:
 *
 *     for (rain_loop_ loop = rain_begin_(&drops); loop.at.more; loop.at.more = false)
 *         for (drop *d; loop.at.more && (d = (drop *)loop.at.position, true); rain_advance_(&loop))
 */
#define SPARR_LOOP_(state_type, loop, begin, aim, type, variable, assignment, advance)       \
    for (state_type loop = begin; loop.at.more; loop.at.more = false)                        \
        for (type variable; loop.at.more && (aim, (void)(assignment), (void)variable, true); \
             (void)(SPARR_TRY_ADVANCE_(loop.at) || (advance(&loop), true)))

/* Defines the state of those loops, for slots that move a cursor with begin_ and step_. Other slots
 * work the position out in name##_aim_, just before the body. */
#define SPARR_DEFINE_CURSOR_(name, slots, origin, stride)                                        \
    typedef struct {                                                                             \
        sparr_cursor_ at;                                                                        \
        slots view;                                                                              \
    } name##_loop_;                                                                              \
    SPARR_INLINE_ name##_loop_ name##_begin_(const name *a_) {                                   \
        SPARR_OBSERVE_(name);                                                                    \
        name##_loop_ loop_ = {sparr_cursor_of_((uintptr_t)(origin), stride), name##_slots_(a_)}; \
        slots##begin_(&loop_.view, &loop_.at);                                                   \
        return loop_;                                                                            \
    }                                                                                            \
    SPARR_INLINE_ void name##_aim_(name##_loop_ *loop_) { (void)loop_; }                         \
    SPARR_INLINE_ void name##_advance_(name##_loop_ *loop_) {                                    \
        slots##step_(&loop_->view, &loop_->at);                                                  \
    }

/* A span keeps its own end, since the loop's body might change the members that it sees. The first
 * typedef is for an array that has the name of one of the members, which C++ would confuse. */
#define SPARR_DEFINE_ROW_LOOPS_(name, slots)                                                  \
    typedef const name name##_viewed_;                                                        \
    typedef name##_loop_ name##_must_be_stored_in_rows_;                                      \
    typedef struct {                                                                          \
        name##_item *items;                                                                   \
        size_t count, first;                                                                  \
        name##_viewed_ *array_;                                                               \
        size_t end_, count_at_start_;                                                         \
    } name##_span_, name##_must_be_a_fixed_array_of_rows_;                                    \
    SPARR_INLINE_ name##_loop_ name##_begin_mutable_(name *a_) { return name##_begin_(a_); }  \
    SPARR_FN_ void name##_next_span_(name##_span_ *s_) {                                      \
        const bool whole_ = sparr_may_span_(name##_count(s_->array_) == s_->count_at_start_); \
        s_->first = s_->end_ = whole_ ? name##_next(s_->array_, s_->end_) : SPARR_NONE;       \
        if (s_->first != SPARR_NONE) {                                                        \
            s_->end_ = slots##run_end_(name##_slots_(s_->array_), s_->first);                 \
            s_->items = (name##_item *)name##_place_(s_->array_, s_->first);                  \
        }                                                                                     \
        s_->count = s_->end_ - s_->first;                                                     \
    }                                                                                         \
    SPARR_FN_ name##_span_ name##_spans_(const name *a_) {                                    \
        name##_span_ s_ = {NULL, 0, 0, a_, 0, name##_count(a_)};                              \
        name##_next_span_(&s_);                                                               \
        return s_;                                                                            \
    }
