/* The block: the one thing that slots, storage and kernels pass each other. The slots say which of
 * its lanes are live, the storage says where its bytes are, and a kernel runs on it.
 *
 * A kind of slots, such as `sparr_bitmap_`, knows nothing of items. It is a struct that has the
 * members `head->count` and `capacity`, and these functions, which the macros in api/ name by
 * pasting:
 *
 *     take_(s)                 makes a hole live and returns it, or SPARR_NONE
 *     take_block_(s, max)      does as up to max calls of take_, but within one block
 *     release_(s, slot)        frees a live slot, and returns the slot that became a hole;
 *                              if that is another one, the caller moves its item into `slot`
 *     live_(s, slot)           accepts any slot, in range or not
 *     next_(s, slot)           gives the lowest live slot >= slot, or SPARR_NONE
 *     run_end_(s, slot)        gives the end of the live slots that lie side by side from this one
 *     block_(s, from, limit)   gives the first block that has an item and starts before the limit;
 *                              `from` is a multiple of 64 or another block's end
 *     clear_(s)                makes every slot a hole
 *     check_(s)                says whether the invariants hold
 *     copy_(dst, src)          gives false, and leaves dst unchanged, when it cannot copy
 *
 * A kind is ordered if take_ gives the lowest hole and its loops go in slot order. It also has:
 *
 *     take_at_(s, slot)                is take_ for a given hole
 *     release_block_(s, first, mask)   frees the live slots among some lanes, and returns those
 *     used_word_(s, index)             skips, if it can, the groups of 64 slots that have no item
 *
 * A storage, such as `sparr_rows_`, knows nothing of which slots are live. It has these functions,
 * in which `size` is an item's:
 *
 *     load_(b, lane, count, items, size)    copies the items of some neighbouring lanes out
 *     store_(b, lane, count, items, size)   copies them in
 *     move_(to, from, count, size)          copies the first lanes of one block to another
 *     xor_(b, item, size)                   flips the bits of an item that are set in lane 0 */
#pragma once

#include "bits.h"

/* The slots [first, end), with no multiple of 64 after the first. Lane i is slot first + i. */
typedef struct {
    size_t first, end;
    uint64_t live; /* bit i is set if lane i is live; a block without one ends a loop */
    void *bytes;   /* where the storage keeps lane 0 */
} sparr_block_;

SPARR_INLINE_ sparr_block_ sparr_block_of_(size_t first, size_t end, uint64_t live) {
    const sparr_block_ b = {first, end, live, NULL};
    return b;
}

SPARR_INLINE_ sparr_block_ sparr_no_block_(void) {
    return sparr_block_of_(SPARR_NONE, SPARR_NONE, 0);
}

/* The block of as many as fit of the slots [first, end), which are at least one and all live. */
SPARR_INLINE_ sparr_block_ sparr_full_block_(size_t first, size_t end) {
    const size_t count = sparr_min_(end - first, 64 - first % 64);
    return sparr_block_of_(first, first + count, sparr_low_bits_(count));
}

/* A block's live lanes whose slots are below `end`, which is above its first. */
SPARR_INLINE_ uint64_t sparr_lanes_below_(sparr_block_ b, size_t end) {
    return end - b.first < 64 ? b.live & sparr_low_bits_(end - b.first) : b.live;
}

/* Loops over the blocks that have an item, from a slot up to a limit. It finds each one in the same
 * place, or Clang would lose sight of which array its bytes are in. */
#define SPARR_EACH_BLOCK_(name, a, b, from, limit)        \
    for (sparr_block_ b = sparr_block_of_(from, from, 0); \
         (b = name##_block_(a, b.end, limit)).live;)
