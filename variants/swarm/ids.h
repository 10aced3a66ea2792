/* Ids, which docs/formats.md defines. An id has an index, which is reused, and the number of the
 * add that made it, which is not. Each slot keeps its item's whole id, so any other bits are stale.
 *
 * In stable order the index is the slot. In the others, each of the indices [0, s->indices) has a
 * link, and that of a live item leads to its slot. The rest are spare. They form a stack, in the
 * places [count, s->indices), whose top is at `count`. In packed order those places are the holes'
 * ids. In birth order they follow the links. */
#pragma once

#include "loans.h"

/* The lowest five bits say how wide the index is, so a small one leaves more bits to the number. */
SPARR_INLINE_ uint64_t sparr_make_id_(uint64_t number, size_t index) {
    const size_t width = sparr_highest_(index | 63) + 1;
    return (number << width | index) << 5 | width;
}

SPARR_INLINE_ size_t sparr_index_of_(uint64_t id) {
    return (size_t)(id >> 5 & sparr_bits_below_((size_t)(id & 31)));
}

SPARR_INLINE_ uint64_t *sparr_swarm_id_(const sparr_swarm_ *s, size_t slot) {
    return s->pages[slot / 64].ids + slot % 64;
}

/* The index under which an id is kept, which is its own unless it has borrowed one. */
SPARR_INLINE_ size_t sparr_swarm_link_(const sparr_swarm_ *s, const sparr_kind_ *k, uint64_t id) {
    const size_t index = sparr_index_of_(id);
    return k->order == SPARR_STABLE_ || SPARR_LIKELY_(index < s->indices)
               ? index
               : sparr_swarm_borrowed_(s, k->order, index);
}

/* The same for an item that is leaving, which ends any loan. */
SPARR_INLINE_ size_t sparr_swarm_unlink_(sparr_swarm_ *s, const sparr_kind_ *k, uint64_t id) {
    const size_t link = sparr_swarm_link_(s, k, id);
    if (!SPARR_LIKELY_(sparr_index_of_(id) < s->indices)) sparr_swarm_loans_(s, k->order)[link]--;
    return link;
}

/* Puts an id into a slot. */
SPARR_INLINE_ void sparr_swarm_rename_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                       uint64_t id) {
    *sparr_swarm_id_(s, slot) = id;
    if (k->order != SPARR_STABLE_) s->links[sparr_swarm_link_(s, k, id)] = (sparr_small_)slot;
}

SPARR_INLINE_ sparr_small_ *sparr_birth_stack_(const sparr_swarm_ *s) {
    return s->links + s->capacity;
}

/* The index in a place of the stack. */
SPARR_INLINE_ size_t sparr_swarm_spare_(const sparr_swarm_ *s, const sparr_kind_ *k, size_t place) {
    return k->order == SPARR_PACKED_ ? (size_t)*sparr_swarm_id_(s, place)
                                     : sparr_birth_stack_(s)[place];
}

/* Puts a spare index into a place of the stack, and gives its link a defined value. */
SPARR_INLINE_ void sparr_swarm_set_spare_(sparr_swarm_ *s, const sparr_kind_ *k, size_t place,
                                          size_t index) {
    s->links[index] = 0;
    if (k->order == SPARR_PACKED_)
        *sparr_swarm_id_(s, place) = index;
    else
        sparr_birth_stack_(s)[place] = (sparr_small_)index;
}

/* Gives ids to the items that are about to fill some slots of one block. */
SPARR_INLINE_ void sparr_swarm_name_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                     size_t count) {
    uint64_t *const ids = sparr_swarm_id_(s, first);
    const uint64_t number = s->adds;
    const size_t top = s->head.count;
    s->adds = number + count;
    if (k->order == SPARR_STABLE_) { /* the indices of one block are equally wide */
        const uint64_t id = sparr_make_id_(number, first),
                       step = sparr_make_id_(number + 1, first) - id + 32;
        for (size_t i = 0; i < count; i++) ids[i] = id + i * step;
        return;
    }
    for (size_t i = 0; i < count; i++) { /* sparr_swarm_spare_ would look up the page each time */
        const size_t index = top + i == s->indices       ? sparr_swarm_new_index_(s, k->order)
                             : k->order == SPARR_PACKED_ ? (size_t)ids[i]
                                                         : sparr_birth_stack_(s)[top + i];
        s->links[index] = (sparr_small_)(first + i);
        ids[i] = sparr_make_id_(number + i, index);
    }
}

/* The slot of an id's item, or SPARR_NONE. In birth order an item moves down within its block
 * without a change to its link, so the search goes down from there. */
SPARR_INLINE_ size_t sparr_swarm_find_(const sparr_swarm_ *s, const sparr_kind_ *k, uint64_t id) {
    size_t slot = sparr_swarm_link_(s, k, id);
    if (k->order != SPARR_STABLE_) slot = slot < s->indices ? s->links[slot] : SPARR_NONE;
    if (slot >= (k->order == SPARR_PACKED_ ? s->head.count : s->capacity)) return SPARR_NONE;
    for (;; slot--) {
        const bool live =
            k->order == SPARR_PACKED_ || sparr_swarm_lanes_(s, k, slot) >> slot % 64 & 1;
        if (live && *sparr_swarm_id_(s, slot) == id) return slot;
        if (k->order != SPARR_BIRTH_ || slot % 64 == 0) return SPARR_NONE;
    }
}

/* The id in a live slot, or 0 for SPARR_NONE. */
SPARR_INLINE_ uint64_t sparr_swarm_id_in_(const sparr_swarm_ *s, size_t slot) {
    return slot == SPARR_NONE ? 0 : *sparr_swarm_id_(s, slot);
}

/* The slot of a live row, or SPARR_NONE for any other pointer. */
SPARR_INLINE_ size_t sparr_swarm_locate_(const sparr_swarm_ *s, const sparr_kind_ *k,
                                         const void *row) {
    for (size_t first = 0; first < s->capacity; first = s->pages[first / 64].segment_end) {
        const sparr_page_ *const page = &s->pages[first / 64];
        const size_t slot =
            sparr_rows_locate_(page->items, page->segment_end - first, row, k->size);
        if (slot < SPARR_MISALIGNED_)
            return sparr_swarm_lanes_(s, k, first + slot) >> slot % 64 & 1 ? first + slot
                                                                           : SPARR_NONE;
    }
    return SPARR_NONE;
}

/* Moves `count` items with their ids, from slots of one block to other slots of one block. */
SPARR_INLINE_ void sparr_swarm_move_(sparr_swarm_ *dst, size_t to, const sparr_swarm_ *src,
                                     size_t from, size_t count, const sparr_kind_ *k) {
    const sparr_block_ a = sparr_swarm_single_(dst, k, to), b = sparr_swarm_single_(src, k, from);
    const uint64_t *const ids = sparr_swarm_id_(src, from);
    for (size_t i = 0; i < count; i++) sparr_swarm_rename_(dst, k, to + i, ids[i]);
    if (k->tiled)
        sparr_tiles_move_(a, b, count, k->size);
    else if (k->relocate)
        for (size_t i = 0; i < count * k->size; i += k->size)
            k->relocate(dst, (char *)a.bytes + i, (char *)b.bytes + i);
    else
        sparr_rows_move_(a, b, count, k->size);
}
