/* The loops that visit one item at a time, by its pointer or by its slot.
 *
 * Each loop declares its state with a type that only a variant with that loop has. The type's name
 * is therefore the compiler's error for a loop on the wrong variant. */
#ifndef SPARR_API_LOOPS_H_
#define SPARR_API_LOOPS_H_

#include "core.h"

#define SPARR_FOREACH(name, a, p)                                             \
    SPARR_LOOP_(name##_must_not_be_a_ColumnSA_or_a_TileSA_, name##_item *, p, \
                name##_loop_begin_(a), name##_loop_item_, name##_walk_step_)
#define SPARR_FOREACH_CONST(name, a, p)                                             \
    SPARR_LOOP_(name##_must_not_be_a_ColumnSA_or_a_TileSA_, const name##_item *, p, \
                name##_loop_begin_const_(a), name##_loop_item_, name##_walk_step_)
#define SPARR_FOREACH_SLOT(name, a, i)                                                    \
    SPARR_LOOP_(name##_must_be_a_ColumnSA_or_a_TileSA_, size_t, i, name##_loop_begin_(a), \
                name##_loop_item_, name##_walk_step_)

/* One `for` cannot declare two types, so there are two. The outer runs once, which lets `break`
 * leave both. SPARR_FOREACH(rain, &drops, d) comes to this:
 *
 *     for (rain_walk_ walk = rain_loop_begin_(&drops); walk.more; walk.more = false)
 *         for (drop *d; walk.more && (d = rain_loop_item_(&walk), true); rain_walk_step_(&walk)) */
#define SPARR_LOOP_(state_type, type, p, begin, current, step)                                   \
    for (state_type sparr_loop##p = begin; sparr_loop##p.more; sparr_loop##p.more = false)       \
        for (type p; sparr_loop##p.more && ((void)(p = current(&sparr_loop##p)), (void)p, true); \
             step(&sparr_loop##p))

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
