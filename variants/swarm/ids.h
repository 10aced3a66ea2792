/* Ids, which docs/formats.md defines. An id has an index, which is reused, and the number of the
 * add that made it, which is not. Each slot keeps its item's whole id, so any other bits are stale.
 *
 * In stable order the index is the slot. In the others, each of the indices [0, s->indices) has a
 * link. That of a live item leads to its slot. The rest are spare, and form a stack, whose
 * top eight are in s->spares. Each links to the one eight below it, so that adds in a row do not
 * wait for each other's cache misses. */
#pragma once

#include "state.h"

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

SPARR_INLINE_ sparr_small_ *sparr_swarm_link_(const sparr_swarm_ *s, size_t index) {
    return (sparr_small_ *)(s->pages[index / 64].ids + 64) + index % 64;
}

/* Takes the top of a stack that has `depth` more below it. `spares` may be a copy. */
SPARR_INLINE_ size_t sparr_swarm_pop_spare_(const sparr_swarm_ *s, sparr_small_ *spares,
                                            size_t depth) {
    const size_t index = spares[depth % 8];
    spares[depth % 8] = *sparr_swarm_link_(s, index);
    return index;
}

SPARR_INLINE_ void sparr_swarm_push_spare_(sparr_swarm_ *s, size_t depth, size_t index) {
    sparr_small_ *const top = &s->spares[depth % 8];
    *sparr_swarm_link_(s, index) = *top;
    *top = (sparr_small_)index;
}

/* Puts an id into a slot. */
SPARR_INLINE_ void sparr_swarm_rename_(sparr_swarm_ *s, const sparr_kind_ *k, size_t slot,
                                       uint64_t id) {
    *sparr_swarm_id_(s, slot) = id;
    if (k->order != SPARR_STABLE_) *sparr_swarm_link_(s, sparr_index_of_(id)) = (sparr_small_)slot;
}

/* Gives ids to the items that are about to fill some slots of one block. */
SPARR_INLINE_ void sparr_swarm_name_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first,
                                     size_t count) {
    uint64_t *const ids = sparr_swarm_id_(s, first);
    const uint64_t number = s->adds;
    s->adds = number + count;
    if (k->order == SPARR_STABLE_) { /* the indices of one block are equally wide */
        const uint64_t id = sparr_make_id_(number, first),
                       step = sparr_make_id_(number + 1, first) - id + 32;
        for (size_t i = 0; i < count; i++) ids[i] = id + i * step;
        return;
    }
    const size_t spares = s->indices - s->head.count;
    size_t i = 0;
    for (; i < count && i < spares; i++) {
        const size_t index = sparr_swarm_pop_spare_(s, s->spares, spares - 1 - i);
        *sparr_swarm_link_(s, index) = (sparr_small_)(first + i);
        ids[i] = sparr_make_id_(number + i, index);
    }
    for (; i < count; i++) {
        const size_t index = s->indices++;
        *sparr_swarm_link_(s, index) = (sparr_small_)(first + i);
        ids[i] = sparr_make_id_(number + i, index);
    }
}

/* The slot of an id's item, or SPARR_NONE. In birth order an item moves down within its block
 * without a change to its link, so the search goes down from there. */
SPARR_INLINE_ size_t sparr_swarm_find_(const sparr_swarm_ *s, const sparr_kind_ *k, uint64_t id) {
    size_t slot = sparr_index_of_(id);
    if (k->order != SPARR_STABLE_)
        slot = slot < s->indices ? *sparr_swarm_link_(s, slot) : SPARR_NONE;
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
