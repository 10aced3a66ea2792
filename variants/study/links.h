/* What list.h and unordered.h share: a list of live slots and a list of holes threaded through one
 * array of links, and a flag for each slot. A link is slot + 1, so 0 ends a list. Slots from `top`
 * up were never used and are on neither list, which makes zero bytes an empty array. */
#pragma once

#include "adapter.h"

typedef struct {
    size_t count, top;
    uint32_t first[2]; /* of the holes, and of the live slots: indexed by the flag */
} sparr_links_head_;

typedef struct {
    sparr_links_head_ *head;
    size_t capacity;
    uint32_t *next;
    uint32_t *back; /* used only if `doubly` */
    void *flags;    /* uint64_t words if bit_flags, else a byte a slot */
    bool bit_flags, doubly;
} sparr_links_;

SPARR_INLINE_ sparr_links_ sparr_links_of_(sparr_links_head_ *head, size_t capacity, uint32_t *next,
                                           uint32_t *back, void *flags, bool bit_flags,
                                           bool doubly) {
    const sparr_links_ v = {head, capacity, next, back, flags, bit_flags, doubly};
    return v;
}

/* The end of a list gives SPARR_NONE. */
SPARR_INLINE_ size_t sparr_link_slot_(uint32_t link) { return (size_t)link - 1; }
SPARR_INLINE_ uint32_t sparr_link_to_(size_t slot) { return (uint32_t)(slot + 1); }

SPARR_INLINE_ bool sparr_links_flag_(sparr_links_ v, size_t slot) {
    return v.bit_flags ? sparr_bits_get_((const uint64_t *)v.flags, slot)
                       : ((const uint8_t *)v.flags)[slot] != 0;
}

SPARR_INLINE_ size_t sparr_links_flag_bytes_(sparr_links_ v, size_t count) {
    return v.bit_flags ? SPARR_WORD_BYTES_(count) : count;
}

SPARR_INLINE_ bool sparr_links_live_(sparr_links_ v, size_t slot) {
    return slot < v.capacity && sparr_links_flag_(v, slot);
}

/* The link that follows `before` on a list; with SPARR_NONE, the list's first. */
SPARR_INLINE_ uint32_t *sparr_links_after_(sparr_links_ v, bool live, size_t before) {
    return before == SPARR_NONE ? &v.head->first[live] : &v.next[before];
}

SPARR_INLINE_ void sparr_links_join_(sparr_links_ v, bool live, size_t before, size_t after) {
    *sparr_links_after_(v, live, before) = sparr_link_to_(after);
    if (v.doubly && after != SPARR_NONE) v.back[after] = sparr_link_to_(before);
}

SPARR_INLINE_ void sparr_links_insert_(sparr_links_ v, bool live, size_t before, size_t slot) {
    sparr_links_join_(v, live, slot, sparr_link_slot_(*sparr_links_after_(v, live, before)));
    sparr_links_join_(v, live, before, slot);
}

/* Moves a slot from behind `old_before` on its list to behind `new_before` on the other. */
SPARR_INLINE_ void sparr_links_move_(sparr_links_ v, size_t slot, bool live, size_t old_before,
                                     size_t new_before) {
    sparr_links_join_(v, !live, old_before, sparr_link_slot_(v.next[slot]));
    sparr_links_insert_(v, live, new_before, slot);
    if (v.bit_flags)
        sparr_bits_set_((uint64_t *)v.flags, slot, live);
    else
        ((uint8_t *)v.flags)[slot] = live;
    v.head->count = live ? v.head->count + 1 : v.head->count - 1;
}

/* The first hole on the list, which gets a fresh slot if it has none. SPARR_NONE when full. */
SPARR_INLINE_ size_t sparr_links_first_hole_(sparr_links_ v) {
    if (!v.head->first[false] && v.head->top < v.capacity)
        sparr_links_insert_(v, false, SPARR_NONE, v.head->top++);
    return sparr_link_slot_(v.head->first[false]);
}

/* For take_more_: makes slots that were never used live, if they come next, and returns how many.
 * The caller links them. */
SPARR_INLINE_ size_t sparr_links_take_fresh_(sparr_links_ v, size_t from, size_t max) {
    if (from >= v.capacity || v.head->count != from || v.head->top != from) return 0;
    const size_t count = sparr_min_(v.capacity - from, max);
    if (v.bit_flags)
        sparr_bits_fill_((uint64_t *)v.flags, from, from + count);
    else
        SPARR_MEMSET_((uint8_t *)v.flags + from, true, count);
    v.head->count = v.head->top = from + count;
    return count;
}

/* Points `count` links at `slot`, `slot + 1` and so on. */
SPARR_INLINE_ void sparr_links_count_up_(uint32_t *links, size_t count, size_t slot) {
    SPARR_UNROLL_
    for (size_t i = 0; i < count; i++) links[i] = sparr_link_to_(slot + i);
}

SPARR_INLINE_ size_t sparr_links_next_(sparr_links_ v, size_t slot) {
    for (; slot < v.head->top; slot++)
        if (sparr_links_flag_(v, slot)) return slot;
    return SPARR_NONE;
}

SPARR_INLINE_ size_t sparr_links_edge_(sparr_links_ v, size_t slot) {
    (void)slot;
    return v.capacity;
}

SPARR_INLINE_ void sparr_links_clear_(sparr_links_ v) {
    SPARR_MEMSET_(v.flags, 0, sparr_links_flag_bytes_(v, v.head->top));
    SPARR_MEMSET_(v.head, 0, sizeof *v.head);
}

SPARR_INLINE_ bool sparr_links_copy_(sparr_links_ dst, sparr_links_ src) {
    const size_t top = src.head->top;
    SPARR_MEMCPY_(dst.flags, src.flags,
                  sparr_links_flag_bytes_(src, sparr_max_(top, dst.head->top)));
    SPARR_MEMCPY_(dst.next, src.next, top * sizeof *src.next);
    if (src.doubly) SPARR_MEMCPY_(dst.back, src.back, top * sizeof *src.back);
    *dst.head = *src.head;
    return true;
}

/* Whether a list has just `length` slots, all flagged as its own, with matching back links. */
SPARR_FN_ bool sparr_links_check_list_(sparr_links_ v, bool live, size_t length, bool ascending) {
    size_t before = SPARR_NONE, slot = sparr_link_slot_(v.head->first[live]);
    for (; length; length--, before = slot, slot = sparr_link_slot_(v.next[slot])) {
        if (slot >= v.head->top || sparr_links_flag_(v, slot) != live) return false;
        if (ascending && slot < before + 1) return false;
        if (v.doubly && sparr_link_slot_(v.back[slot]) != before) return false;
    }
    return slot == SPARR_NONE;
}

SPARR_FN_ bool sparr_links_check_(sparr_links_ v, bool ascending) {
    const size_t count = v.head->count, top = v.head->top;
    if (count > top || top > v.capacity) return false;
    for (size_t slot = top; slot < v.capacity; slot++)
        if (sparr_links_flag_(v, slot)) return false;
    return sparr_links_check_list_(v, true, count, ascending) &&
           sparr_links_check_list_(v, false, top - count, ascending);
}
