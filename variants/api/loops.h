/* The loops that visit one item at a time, by its pointer or by its slot.
 *
 * Each loop declares its state with a type that only a variant with that loop has. The type's name
 * is therefore the compiler's error for a loop on the wrong variant. */
#ifndef SPARR_API_LOOPS_H_
#define SPARR_API_LOOPS_H_

#include "../slots/bitmap_cursor.h"
#include "core.h"

#define SPARR_FOREACH(name, a, p)                                                                 \
    SPARR_LOOP_(name##_must_not_be_a_ColumnSA_or_a_TileSA_, sparr_loop##p, name##_loop_begin_(a), \
                name##_item *, p, SPARR_WALK_POINTER_(name, sparr_loop##p),                       \
                SPARR_WALK_STEP_(name, sparr_loop##p))
#define SPARR_FOREACH_CONST(name, a, p)                                    \
    SPARR_LOOP_(name##_must_not_be_a_ColumnSA_or_a_TileSA_, sparr_loop##p, \
                name##_loop_begin_const_(a), const name##_item *, p,       \
                SPARR_WALK_POINTER_(name, sparr_loop##p), SPARR_WALK_STEP_(name, sparr_loop##p))
#define SPARR_FOREACH_SLOT(name, a, i)                                                        \
    SPARR_LOOP_(name##_must_be_a_ColumnSA_or_a_TileSA_, sparr_loop##i, name##_loop_begin_(a), \
                size_t, i, SPARR_WALK_SLOT_(name, sparr_loop##i),                             \
                SPARR_WALK_STEP_(name, sparr_loop##i))

/* One `for` cannot declare two types, so there are two. The outer runs once, which lets `break`
 * leave both. SPARR_FOREACH(rain, &drops, d) comes to this:
 *
 *     for (rain_walk_ walk = rain_loop_begin_(&drops); walk.more; walk.more = false)
 *         for (drop *d; walk.more && (d = rain_loop_item_(&walk), true); rain_walk_step_(&walk)) */
#define SPARR_LOOP_(state_type, state, begin, type, p, current, step) \
    for (state_type state = begin; state.more; state.more = false)    \
        for (type p; state.more && ((void)(p = current), (void)p, true); step)

/* The `current` and the `step` of a walk. In a debug build, a loop over the bitmap moves within a
 * word by itself, and calls the library only to reach the next. */
#if SPARR_DEBUG_BUILD_
#define SPARR_WALK_SLOT_(name, walk) SPARR_BITMAP_POSITION_(&walk.cursor.bitmap)
#define SPARR_WALK_POINTER_(name, walk)                                                 \
    (name##_by_blocks_ ? SPARR_AS_POINTER_(name##_item *, SPARR_WALK_SLOT_(name, walk)) \
                       : name##_loop_item_(&walk))
#define SPARR_WALK_STEP_(name, walk)                                             \
    (void)((name##_by_blocks_ && SPARR_BITMAP_TRY_STEP_(&walk.cursor.bitmap)) || \
           (name##_walk_step_(&walk), true))
#else
#define SPARR_WALK_SLOT_(name, walk) name##_loop_item_(&walk)
#define SPARR_WALK_POINTER_(name, walk) name##_loop_item_(&walk)
#define SPARR_WALK_STEP_(name, walk) name##_walk_step_(&walk)
#endif

/* SPARR_FOREACH and SPARR_FOREACH_CONST, which need rows. A position is the item's address. */
/* NOLINTBEGIN(performance-no-int-to-ptr) */
#define SPARR_DEFINE_POINTER_LOOPS_(name)                                 \
    typedef name##_walk_ name##_must_not_be_a_ColumnSA_or_a_TileSA_;      \
    SPARR_INLINE_ name##_walk_ name##_loop_begin_const_(const name *a_) { \
        return name##_walk_begin_(a_, name##_scale_(a_));                 \
    }                                                                     \
    SPARR_INLINE_ name##_walk_ name##_loop_begin_(name *a_) {             \
        return name##_loop_begin_const_(a_);                              \
    }                                                                     \
    SPARR_INLINE_ name##_item *name##_loop_item_(name##_walk_ *walk_) {   \
        return (name##_item *)name##_walk_position_(walk_);               \
    }
/* NOLINTEND(performance-no-int-to-ptr) */

/* SPARR_FOREACH_SLOT. On its scale, a position is the slot itself. */
#define SPARR_DEFINE_SLOT_LOOP_(name)                               \
    typedef name##_walk_ name##_must_be_a_ColumnSA_or_a_TileSA_;    \
    SPARR_INLINE_ name##_walk_ name##_loop_begin_(const name *a_) { \
        return name##_walk_begin_(a_, sparr_scale_of_(0, 1));       \
    }                                                               \
    SPARR_INLINE_ size_t name##_loop_item_(name##_walk_ *walk_) {   \
        return (size_t)name##_walk_position_(walk_);                \
    }

#endif /* SPARR_API_LOOPS_H_ */
