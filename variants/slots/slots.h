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
 * A kind is ordered if take_ gives the lowest hole, and its cursor goes in slot order.
 *
 * A loop keeps its place in a `cursor_`, which is a type with three more functions:
 *
 *     begin_(v, cursor, scale)  moves to the first item, and says whether there is one
 *     step_(&v, cursor)         moves to the next item, allowing for what the body changed. It
 *                               takes the view's address, or GCC at -Og would copy it each time.
 *     position_(cursor)         says where it is on that scale; called just before the body
 *
 * heap_chunks.h alone ignores the scale, and always gives an address. */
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

#endif /* SPARR_SLOTS_SLOTS_H_ */
