/* A cursor is the place of a loop whose body may add and delete. In a block it counts along the
 * runs of a mask with few holes, and scans the bits of any other, so that its branches predict well
 * in both. A debug build always scans, because it can do that without a call. */
#pragma once

#include "../base/block.h"

typedef struct {
    bool more;
    /* The position is origin + slot * stride, which the loop makes a slot or an item's address.
     * Stepping an address is up to a quarter faster than working it out for each item. */
    uintptr_t position, origin;
    size_t stride;
    uintptr_t base, last;   /* the positions of lane 0, and of where the counting stops */
    uint64_t singles, runs; /* the lanes that are still to scan, and to count along */
    const uint64_t *word;   /* the block's mask, or a swarm's number of deletes */
    uint64_t
        seen; /* what the slots looked like before the body, which shows whether it changed them */
} sparr_cursor_;

SPARR_INLINE_ sparr_cursor_ sparr_cursor_of_(uintptr_t origin, size_t stride) {
    const sparr_cursor_ c = {false, origin, origin, stride, 0, 0, 0, 0, NULL, 0};
    return c;
}

SPARR_INLINE_ void sparr_cursor_scan_(sparr_cursor_ *c) {
    c->position = c->base + sparr_pop_lowest_(&c->singles) * c->stride;
}

SPARR_INLINE_ void sparr_cursor_start_run_(sparr_cursor_ *c) {
    const size_t first = sparr_lowest_(c->runs);
    c->last = c->base + sparr_pop_run_(&c->runs) * c->stride;
    c->position = c->base + first * c->stride;
}

/* Moves to the first item of a block. Every branch sets `position` last. Clang merges the branches'
 * last stores, and if those went to different members it would keep the whole cursor in memory. */
SPARR_INLINE_ void sparr_cursor_enter_(sparr_cursor_ *c, uint64_t live, uintptr_t base) {
    c->last = c->base = base;
    if (!SPARR_TRICK_NO_CALLS_ && live == SPARR_ALL_) {
        c->last += 63 * c->stride;
        c->position = base;
    } else if (!SPARR_TRICK_NO_CALLS_ && sparr_dense_(live)) {
        c->runs = live;
        sparr_cursor_start_run_(c);
    } else {
        c->singles = live;
        sparr_cursor_scan_(c);
    }
}

/* Notes the mask just before a loop's body. The compiler can then drop the check for a change from
 * every path on which the body cannot have made one. */
#define SPARR_SEE_MASK_(c) ((void)((c).seen = *(c).word))

/* Takes in what the body has done to the block's mask. */
SPARR_INLINE_ void sparr_cursor_catch_up_(sparr_cursor_ *c) {
    if (SPARR_LIKELY_(*c->word == c->seen)) return;
    c->singles = *c->word & sparr_bits_from_((size_t)(c->position - c->base) / c->stride) << 1;
    c->runs = 0;
    c->last = c->base;
}

/* Moves to the block's next item, and says whether there is one. */
SPARR_INLINE_ bool sparr_cursor_advance_(sparr_cursor_ *c) {
    if (SPARR_ODDS_(c->position < c->last, 0.9))
        c->position += c->stride;
    else if (SPARR_ODDS_(c->singles, 0.95))
        sparr_cursor_scan_(c);
    else if (c->runs)
        sparr_cursor_start_run_(c);
    else
        return false;
    return true;
}

/* The usual case of that without a call, for a debug build. It is false, and has done nothing, if
 * the mask has changed or there is nothing to scan, as in slots that have no masks. */
#if SPARR_TRICK_NO_CALLS_
#define SPARR_TRY_ADVANCE_(c)                                            \
    ((c).singles && *(c).word == (c).seen &&                             \
     ((c).position = (c).base + SPARR_LOWEST_((c).singles) * (c).stride, \
      (c).singles &= (c).singles - 1, true))
#else
#define SPARR_TRY_ADVANCE_(c) false
#endif
