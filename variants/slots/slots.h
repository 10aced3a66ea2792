/* The slots of an array record which slots are live, and know nothing of items. A kind of slots,
 * such as `sparr_list_`, is a view type that has the members `head->count` and `capacity`, and
 * these functions, each named by pasting, as in sparr_list_take_:
 *
 *     take_(v)                  makes a hole live and returns it, or SPARR_NONE
 *     take_more_(v, from, max)  follows a take_ that gave from - 1. It may take up to max
 *                               more slots, if take_ would give those next, and says how many.
 *     take_at_(v, slot)         is take_ for a given hole; only ordered kinds have it
 *     release_(v, slot)         frees a live slot, and returns the slot that became a hole. If
 *                               that is another one, the caller moves its item into `slot`.
 *     live_(v, slot)            accepts any slot, in range or not
 *     next_(v, slot)            gives the lowest live slot >= slot, or SPARR_NONE
 *     run_(v, slot)             gives the run that starts at next_(v, slot)
 *     clear_(v)                 makes every slot a hole
 *     copy_(dst, src)           gives false, and leaves dst unchanged, when it cannot copy
 *     check_(v)                 says whether the invariants hold
 *
 * A loop keeps its place in a `cursor_`, which is a type with three more functions:
 *
 *     begin_(v, cursor, scale)  moves to the first item, and says whether there is one
 *     step_(v, cursor)          moves to the next item, whatever the loop's body has changed
 *     position_(cursor)         says where it is on that scale; called just before the body */
#ifndef SPARR_SLOTS_SLOTS_H_
#define SPARR_SLOTS_SLOTS_H_

#include "../base/bits.h"
#include "../base/parts.h"
#include "../base/scale.h"

/* A run is the slots [first, first + count), all live, whose items lie side by side. */
typedef struct {
    size_t first, count;
} sparr_run_;

/* With both ends SPARR_NONE, this is the empty run, which says that no item is left. */
SPARR_INLINE_ sparr_run_ sparr_run_of_(size_t first, size_t end) {
    const sparr_run_ run = {first, end - first};
    return run;
}

struct sparr_bitmap_;

typedef struct {
    size_t (*take_)(void *array);
    size_t (*take_more_)(void *array, size_t from, size_t max);
    size_t (*release_)(void *array, size_t slot);
    bool (*live_)(const void *array, size_t slot);
    size_t (*next_)(const void *array, size_t slot);
    sparr_run_ (*run_)(const void *array, size_t slot);
    void (*clear_)(void *array);
    bool (*copy_)(void *dst, const void *src);

    /* The bitmap alone can work on 64 slots at once. For every other kind this is NULL. */
    struct sparr_bitmap_ (*bitmap_)(const void *array);
} sparr_slots_table_;

/* Gives an array its slots. `view` is an expression of the type `kind`. */
#define SPARR_USE_SLOTS_(name, kind, view)       \
    enum { name##_on_bitmap_ = false };          \
    SPARR_VIEW_(name, kind, name##_slots_, view) \
    SPARR_SLOT_PRIMITIVES_(name, kind, NULL)     \
    SPARR_SLOT_WALK_(name, kind)

/* The table is inside a function so that it costs nothing in a program that does not use it. */
#define SPARR_SLOT_PRIMITIVES_(name, kind, bitmap)                                             \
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

/* A walk is a cursor together with its view. It is in no table, because its type differs from kind
 * to kind and it must stay in registers. */
#define SPARR_SLOT_WALK_(name, kind)                                                     \
    typedef struct {                                                                     \
        kind view;                                                                       \
        kind##cursor_ cursor;                                                            \
        bool more;                                                                       \
    } name##_walk_;                                                                      \
    SPARR_INLINE_ name##_walk_ name##_walk_begin_(const name *a_, sparr_scale_ scale_) { \
        name##_walk_ walk_;                                                              \
        walk_.view = name##_slots_(a_);                                                  \
        walk_.more = kind##begin_(walk_.view, &walk_.cursor, scale_);                    \
        return walk_;                                                                    \
    }                                                                                    \
    SPARR_INLINE_ void name##_walk_step_(name##_walk_ *walk_) {                          \
        walk_->more = kind##step_(walk_->view, &walk_->cursor);                          \
    }                                                                                    \
    SPARR_INLINE_ uintptr_t name##_walk_position_(name##_walk_ *walk_) {                 \
        return kind##position_(&walk_->cursor);                                          \
    }

#endif /* SPARR_SLOTS_SLOTS_H_ */
