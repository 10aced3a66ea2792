/* The macros that give an array its slots. Each `view` is an expression of the kind's type. */
#ifndef SPARR_SLOTS_USE_H_
#define SPARR_SLOTS_USE_H_

#include "bitmap_cursor.h"

#define SPARR_USE_ORDERED_SLOTS_(name, kind, view)  \
    SPARR_VIEW_(name, kind, name##_slots_, view)    \
    SPARR_SLOT_PRIMITIVES_(name, kind, false, NULL) \
    SPARR_SLOT_WALK_(name, kind)                    \
    SPARR_ORDERED_PRIMITIVES_(name, kind)

#define SPARR_USE_UNORDERED_SLOTS_(name, kind, view) \
    SPARR_VIEW_(name, kind, name##_slots_, view)     \
    SPARR_SLOT_PRIMITIVES_(name, kind, false, NULL)  \
    SPARR_SLOT_WALK_(name, kind)                     \
    SPARR_UNORDERED_PRIMITIVES_(name)

/* The bitmap is an ordered kind that also puts its view in the table. */
#define SPARR_USE_BITMAP_(name, view)                                                    \
    SPARR_VIEW_(name, sparr_bitmap_, name##_slots_, view)                                \
    SPARR_FN_ sparr_bitmap_ name##_bitmap_(const void *a_) { return name##_slots_(a_); } \
    SPARR_SLOT_PRIMITIVES_(name, sparr_bitmap_, true, name##_bitmap_)                    \
    SPARR_SLOT_WALK_(name, sparr_bitmap_)                                                \
    SPARR_ORDERED_PRIMITIVES_(name, sparr_bitmap_)

/* SPARR_USE_BITMAP_ for a bitmap that is inline, as the members head_ and words_. */
#define SPARR_USE_INLINE_BITMAP_(name) \
    SPARR_USE_BITMAP_(name, sparr_bitmap_of_(&a_->head_, a_->words_, name##_capacity_))

/* SPARR_KERNEL cannot tell whether its array is ordered, and so always declares f_range. That takes
 * a name##_ordered_, which on other slots is a struct, so that a call fails to compile and names
 * it. */
#define SPARR_UNORDERED_PRIMITIVES_(name)                \
    typedef struct name##_must_be_ordered_for_a_range_ { \
        name *array;                                     \
    } name##_ordered_;                                   \
    SPARR_INLINE_ name *name##_unwrap_(name##_ordered_ a_) { return a_.array; }

#define SPARR_ORDERED_PRIMITIVES_(name, kind)                      \
    typedef name *name##_ordered_;                                 \
    SPARR_INLINE_ name *name##_unwrap_(name *a_) { return a_; }    \
    SPARR_INLINE_ size_t name##_take_at_(name *a_, size_t slot_) { \
        return kind##take_at_(name##_slots_(a_), slot_);           \
    }

/* The table is inside a function so that it costs nothing in a program that does not use it.
 * name##_by_blocks_ tells macros what a non-null `bitmap_` tells functions. */
#define SPARR_SLOT_PRIMITIVES_(name, kind, by_blocks, bitmap)                                  \
    enum { name##_by_blocks_ = by_blocks };                                                    \
    SPARR_FN_ size_t name##_take_(void *a_) { return kind##take_(name##_slots_(a_)); }         \
    SPARR_FN_ size_t name##_take_more_(void *a_, size_t from_, size_t max_) {                  \
        return kind##take_more_(name##_slots_(a_), from_, max_);                               \
    }                                                                                          \
    SPARR_FN_ size_t name##_release_(void *a_, size_t slot_) {                                 \
        return kind##release_(name##_slots_(a_), slot_);                                       \
    }                                                                                          \
    SPARR_FN_ bool name##_live_(const void *a_, size_t slot_) {                                \
        return kind##live_(name##_slots_(a_), slot_);                                          \
    }                                                                                          \
    SPARR_FN_ size_t name##_next_(const void *a_, size_t slot_) {                              \
        return kind##next_(name##_slots_(a_), slot_);                                          \
    }                                                                                          \
    SPARR_FN_ sparr_run_ name##_run_(const void *a_, size_t slot_) {                           \
        return kind##run_(name##_slots_(a_), slot_);                                           \
    }                                                                                          \
    SPARR_FN_ void name##_clear_(void *a_) { kind##clear_(name##_slots_(a_)); }                \
    SPARR_FN_ bool name##_copy_(void *dst_, const void *src_) {                                \
        return kind##copy_(name##_slots_(dst_), name##_slots_(src_));                          \
    }                                                                                          \
    SPARR_FN_ bool name##_check_(const void *a_) { return kind##check_(name##_slots_(a_)); }   \
    SPARR_INLINE_ const sparr_slots_table_ *name##_slots_table_(void) {                        \
        static const sparr_slots_table_ table_ = {SPARR_ENTRY_(take_, name##_take_),           \
                                                  SPARR_ENTRY_(take_more_, name##_take_more_), \
                                                  SPARR_ENTRY_(release_, name##_release_),     \
                                                  SPARR_ENTRY_(live_, name##_live_),           \
                                                  SPARR_ENTRY_(next_, name##_next_),           \
                                                  SPARR_ENTRY_(run_, name##_run_),             \
                                                  SPARR_ENTRY_(clear_, name##_clear_),         \
                                                  SPARR_ENTRY_(copy_, name##_copy_),           \
                                                  SPARR_ENTRY_(bitmap_, bitmap)};              \
        return &table_;                                                                        \
    }

/* A debug build's loops name the bitmap's cursor whatever the kind, in code that only a bitmap
 * runs. */
#if SPARR_DEBUG_BUILD_
#define SPARR_WALK_CURSOR_(kind)     \
    union {                          \
        kind##cursor_ own;           \
        sparr_bitmap_cursor_ bitmap; \
    }
#else
#define SPARR_WALK_CURSOR_(kind) \
    struct {                     \
        kind##cursor_ own;       \
    }
#endif

/* A walk is a cursor together with its view. It is in no table, because its type differs from kind
 * to kind and it must stay in registers. */
#define SPARR_SLOT_WALK_(name, kind)                                                     \
    typedef struct {                                                                     \
        SPARR_WALK_CURSOR_(kind) cursor;                                                 \
        kind view;                                                                       \
        bool more;                                                                       \
    } name##_walk_;                                                                      \
    SPARR_INLINE_ name##_walk_ name##_walk_begin_(const name *a_, sparr_scale_ scale_) { \
        name##_walk_ walk_;                                                              \
        walk_.view = name##_slots_(a_);                                                  \
        walk_.more = kind##begin_(walk_.view, &walk_.cursor.own, scale_);                \
        return walk_;                                                                    \
    }                                                                                    \
    SPARR_INLINE_ void name##_walk_step_(name##_walk_ *walk_) {                          \
        walk_->more = kind##step_(&walk_->view, &walk_->cursor.own);                     \
    }                                                                                    \
    SPARR_INLINE_ uintptr_t name##_walk_position_(name##_walk_ *walk_) {                 \
        return kind##position_(&walk_->cursor.own);                                      \
    }

#endif /* SPARR_SLOTS_USE_H_ */
