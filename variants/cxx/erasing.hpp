/* Erasing rows in C++, where a destructor may erase and add others. All item types share this code,
 * so that a file with many compiles quickly. */
#pragma once

#include "../swarm.h"

namespace sparr {

SPARR_INLINE_ sparr_kind_ rows_in_(int order, sparr_kind_ k) {
    k.order = order, k.tiled = false;
    return k;
}

template <int order>
SPARR_OUTLINE_ SPARR_READS_ONLY_ size_t next_slot_(const sparr_swarm_ *s, size_t from) {
    const sparr_kind_ k = rows_in_(order, sparr_kind_());
    return sparr_swarm_next_(s, &k, from);
}

template <int order>
SPARR_OUTLINE_ SPARR_READS_ONLY_ size_t previous_slot_(const sparr_swarm_ *s, size_t end) {
    const sparr_kind_ k = rows_in_(order, sparr_kind_());
    return sparr_swarm_prev_(s, &k, end);
}

/* Gives back a slot whose item was never made. Only the items that its constructor added can move,
 * and they may be doomed, which the core expects only of a kind with a destructor. */
template <int order> SPARR_RARE_ void abandon_slot_(sparr_swarm_ *s, sparr_kind_ k, size_t slot) {
    k = rows_in_(order, k);
    k.destroy = [](void *, void *) {};
    sparr_swarm_release_(s, &k, slot / 64, slot % 64);
    s->last_delete.number += order == SPARR_STABLE_;
}

/* The number of the add that made the item in a live slot. */
SPARR_INLINE_ uint64_t birthday_(const sparr_swarm_ *s, size_t slot) {
    return *sparr_swarm_id_(s, slot) >> 5 >> (*sparr_swarm_id_(s, slot) & 31);
}

/* Erases the items of the slots [first, end), of which the last is live. The blocks in the middle
 * may need no more than their bits cleared. */
SPARR_INLINE_ void erase_between_(sparr_swarm_ *s, const sparr_kind_ *k, size_t first, size_t end) {
    const size_t low = first / 64 + 1, high = (end - 1) / 64;
    if (k->order == SPARR_STABLE_ && !k->destroy && !s->pass && !s->marked && !SPARR_POISONING_ &&
        low < high)
        sparr_bitmap_release_words_(sparr_swarm_bitmap_(s), low, high);
    for (sparr_block_ b = sparr_block_of_(0, first / 64 * 64, 0);
         (b = sparr_swarm_block_(s, k, b.end, end)).live;)
        sparr_swarm_doom_lanes_(s, b.first / 64,
                                b.live & sparr_bits_between_(b.first / 64, first, end));
    if (!s->pass && !s->parts_left) sparr_swarm_reap_in_(s, k, first / 64 * 64, end);
}

/* Erases the items from a live slot up to `end`, and gives the slot from which a loop meets every
 * later one. Packed order has no such slot once a destructor has erased more, which may lie
 * anywhere. */
template <int order>
SPARR_OUTLINE_ size_t erase_slots_(sparr_swarm_ *s, const sparr_kind_ *kind, size_t slot,
                                   size_t end) {
    const sparr_kind_ k = rows_in_(order, *kind);
    const uint64_t born = birthday_(s, slot), gone = s->adds - s->head.count;
    end = sparr_swarm_prev_(s, &k, end) + 1;
    const bool single = end == slot + 1, were_last = end == s->head.count;
    if (single)
        sparr_swarm_delete_(s, &k, slot);
    else
        erase_between_(s, &k, slot, end);

    const uint64_t erased = s->adds - s->head.count - gone;
    if (order == SPARR_STABLE_ || !erased) return next_slot_<order>(s, end);
    if (order == SPARR_PACKED_)
        return sparr_may_go_on_(erased <= end - slot || were_last) ? next_slot_<order>(s, slot)
                                                                   : SPARR_NONE;
    if (erased == 1 && single) return next_slot_<order>(s, s->follower);
    for (size_t p; (p = sparr_swarm_prev_(s, &k, slot)) != SPARR_NONE && birthday_(s, p) > born;)
        slot = p;
    return next_slot_<order>(s, slot);
}

/* Destroys every item, even those that destructors add, in an order in which none moves. */
template <int order> SPARR_OUTLINE_ void destroy_all_(sparr_swarm_ *s, const sparr_kind_ *kind) {
    const sparr_kind_ k = rows_in_(order, *kind);
    while (s->head.count) {
        const size_t slot = order == SPARR_STABLE_ ? sparr_swarm_next_(s, &k, 0)
                                                   : sparr_swarm_prev_(s, &k, SPARR_NONE);
        sparr_swarm_doom_(s, slot);
        sparr_swarm_destroy_(s, &k, slot);
    }
}

} // namespace sparr
