/* Giving back the memory that a swarm's items do not need. */
#pragma once

#include "bulk.h"

/* Gives `s` a link for each item of `old`, and lends those that no item's index has. The two may
 * share their memory. The old links serve as scratch: bit 0 of each says whether an item has its
 * index, and the other bits list the borrowers' indices, which rise. */
SPARR_FN_ void sparr_swarm_renumber_(sparr_swarm_ *s, const sparr_swarm_ *old,
                                     const sparr_kind_ *k) {
    const size_t count = old->head.count;
    sparr_small_ *const scratch = old->links, *next = scratch;
    for (size_t index = 0; index < old->indices; index++) scratch[index] = 0;
    SPARR_EACH_SLOT_(old, k, slot) {
        const size_t index = sparr_index_of_(*sparr_swarm_id_(old, slot));
        if (index < old->indices) scratch[index] = 1;
    }
    for (size_t index = count; index < old->indices; index++)
        if (scratch[index] % 2) *next++ |= (sparr_small_)(2 * index);
    for (size_t link = old->loans; link--;) {
        const sparr_small_ loan = sparr_swarm_loans_(old, k->order)[link];
        if (loan % 2) *next++ |= (sparr_small_)(loan - 1);
    }

    s->indices = (sparr_small_)count, s->loans = 0;
    next = scratch;
    for (size_t link = count; link--;)
        sparr_swarm_lend_(s, k->order, link, scratch[link] % 2 ? link : *next++ / 2);
}

/* The most loans that a trim can make. */
SPARR_FN_ size_t sparr_swarm_loans_to_come_(const sparr_swarm_ *s, const sparr_kind_ *k) {
    if (k->order == SPARR_STABLE_) return 0;
    SPARR_EACH_SLOT_(s, k, slot)
        if (sparr_index_of_(*sparr_swarm_id_(s, slot)) >= s->head.count) return s->head.count;
    return 0;
}

/* Stable rows never move, and so lose only whole segments. Other items move to new memory, if they
 * need fewer slots. The indices change in any case, so that future ids do not depend on the
 * capacity. It keeps at least `least` of the slots that it has. */
SPARR_INLINE_ bool sparr_swarm_trim_(sparr_swarm_ *s, const sparr_kind_ *k, size_t least) {
    if (!sparr_may_change_swarm_(!s->pass && !s->parts_left)) return false;
    const bool stable = k->order == SPARR_STABLE_;
    const size_t end = sparr_max_(stable ? s->end : s->head.count, sparr_min_(least, s->capacity));
    if (stable && !k->tiled && end) {
        const size_t length = s->pages[(end - 1) / 64].segment_end;
        return length == s->capacity || sparr_swarm_resize_(s, k, length, 0);
    }

    const size_t length = sparr_round_up_(end, 64), loans = sparr_swarm_loans_to_come_(s, k);
    const bool moves = !s->arena && length < s->capacity;
    if (!moves && loans > s->loan_room && !sparr_swarm_resize_(s, k, length, loans)) return false;
    sparr_swarm_ old = *s, fresh = old;
    if (moves && !sparr_swarm_afresh_(s, k, &fresh, length, loans)) return false;
    *s = fresh;
    sparr_last_delete_record_(&s->last_delete, SPARR_NONE);
    if (!stable) sparr_swarm_renumber_(s, &old, k);
    if (moves) {
        s->marked = old.marked;
        sparr_swarm_move_all_(s, &old, k);
        sparr_swarm_give_back_(s, k, &old, 0);
    } else {
        SPARR_EACH_SLOT_(s, k, slot) sparr_swarm_rename_(s, k, slot, *sparr_swarm_id_(s, slot));
    }
    return true;
}
